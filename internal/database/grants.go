package database

import (
	"context"
	"database/sql"
	"fmt"
	"log/slog"
	"slices"
	"strings"
)

// Some providers grant every new table to a role that their public web API uses.
// Each query here finds such grants, as rows of a role and of what it has been granted.
const (
	// otherRole keeps the grants to PUBLIC and to any role but this user and the superusers, who need no grant.
	otherRole = ` LEFT JOIN pg_roles ON pg_roles.oid = acl.grantee
		WHERE rolname IS DISTINCT FROM current_user AND rolsuper IS NOT TRUE `
	roleName = `coalesce(quote_ident(rolname), 'PUBLIC')`

	// tableGrants leaves out a table with row security, which shows no row unless the host has written a policy.
	tableGrants = `SELECT ` + roleName + `, format('%I.%I', nspname, relname)
		FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
		CROSS JOIN aclexplode(relacl) AS acl` + otherRole + `AND acl.grantee <> relowner
		AND nspname = current_schema() AND relname = ANY ($1) AND NOT relrowsecurity`

	// defaultGrants finds those that a new table would get, with the clause that names their schema if they have one.
	defaultGrants = `SELECT ` + roleName + `, coalesce('IN SCHEMA ' || quote_ident(nspname) || ' ', '')
		FROM pg_default_acl LEFT JOIN pg_namespace ON pg_namespace.oid = defaclnamespace
		CROSS JOIN aclexplode(defaclacl) AS acl` + otherRole + `AND defaclobjtype = 'r'
		AND pg_get_userbyid(defaclrole) = current_user AND coalesce(nspname = current_schema(), true)`
)

// warnOfGrants logs the warning of [Session.grantsWarning], if there is one.
func warnOfGrants(ctx context.Context, db *sql.DB, log *slog.Logger) {
	ctx, cancel := context.WithTimeout(ctx, startupTimeout)
	defer cancel()
	warning, err := Session{ctx: ctx, db: db}.grantsWarning(true)
	if err != nil {
		log.Warn("could not tell whether other roles have access to Recess's tables", "error", err)
	} else if warning != "" {
		log.Warn(warning)
	}
}

// grantsWarning says which other roles can use Recess's tables on PostgreSQL, and how to
// stop them. If the tables have yet to be made, it looks at the grants that they would get.
// It returns "" if there is no such role.
func (q Session) grantsWarning(tablesExist bool) (string, error) {
	const warning = "other roles %s Recess's tables, which hold the games' secrets and the tokens that edit its " +
		"messages: %s; unless you meant that, run this SQL as Recess's user: %s"
	if tablesExist {
		roles, tables, err := q.grants(tableGrants, DataTables)
		if err != nil || roles == "" {
			return "", err
		}
		// Name each table, because the schema may hold another program's too.
		cure := fmt.Sprintf("REVOKE ALL ON %s FROM %s;", strings.Join(tables, ", "), roles)
		return fmt.Sprintf(warning, "have access to", roles, cure), nil
	}
	roles, scopes, err := q.grants(defaultGrants)
	if err != nil || roles == "" {
		return "", err
	}
	var cures []string
	for _, scope := range scopes {
		cures = append(cures, fmt.Sprintf("ALTER DEFAULT PRIVILEGES %sREVOKE ALL ON TABLES FROM %s;", scope, roles))
	}
	return fmt.Sprintf(warning, "will get access to", roles, strings.Join(cures, " ")), nil
}

// grants runs one of the queries above. It returns the roles as a list for SQL, and each thing granted once.
func (q Session) grants(query string, args ...any) (roles string, granted []string, err error) {
	var names []string
	err = q.Each(func(rows *sql.Rows) error {
		var name, thing string
		err := rows.Scan(&name, &thing)
		names = append(names, name)
		granted = append(granted, thing)
		return err
	}, query, args...)
	slices.Sort(names)
	slices.Sort(granted)
	return strings.Join(slices.Compact(names), ", "), slices.Compact(granted), err
}
