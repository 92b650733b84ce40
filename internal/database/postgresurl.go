package database

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// No error here repeats any part of a URL, because any part may be a piece of a password.

var errURLForm = errors.New("the URL is not of the form postgres://user:password@host:port/database; " +
	"percent-encode any special characters in it, and any other @ as %40")

// checkedFlags are the flags of a URL that pgx may refuse. Those of one entry are valid only together.
var checkedFlags = []struct {
	names  []string
	mustBe string
}{
	{[]string{"sslmode"}, "disable, allow, prefer, require, verify-ca or verify-full; " +
		"require encrypts without checking the server's certificate"},
	{[]string{"sslrootcert"}, "the path of a PEM certificate that exists and that this user may read"},
	{[]string{"sslcert", "sslkey", "sslpassword"}, "the paths of a PEM certificate and of its key, " +
		"which this user may read, and the key's password if it has one"},
	{[]string{"connect_timeout"}, "a whole number of seconds, with no unit"},
	{[]string{"target_session_attrs"}, "any, read-write or primary"},
	{[]string{"channel_binding"}, "disable, prefer or require"},
	{[]string{"default_query_exec_mode"}, "cache_statement, cache_describe, describe_exec, exec or simple_protocol"},
	{[]string{"statement_cache_capacity"}, "a whole number"},
	{[]string{"description_cache_capacity"}, "a whole number"},
}

// parsePostgresURL is [pgx.ParseConfig] with errors that are safe to print.
func parsePostgresURL(url string) (*pgx.ConnConfig, error) {
	// After an unescaped @ / ? or # the rest of a password is read as the host or database, which are logged.
	if hasStrayAt(url) {
		return nil, errURLForm
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, whyRefused(url) // pgx's own error may quote the password
	}
	return config, nil
}

// hasStrayAt reports whether url has an @ other than the one before its host.
func hasStrayAt(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	user, host, found := strings.Cut(rest, "@")
	return found && (strings.ContainsAny(user, "/?#") || strings.Contains(host, "@"))
}

// whyRefused finds the part of url that pgx refuses, by giving it one part at a time.
func whyRefused(url string) error {
	isRefused := func(url string) bool {
		_, err := pgx.ParseConfig(url)
		return err != nil
	}
	if isRefused("postgres://localhost") {
		return errors.New("one of PostgreSQL's own variables in the environment, such as PGSSLMODE, " +
			"has a value that is not valid; correct it or unset it")
	}
	address, query, _ := strings.Cut(url, "?")
	if isRefused(address) {
		return errURLForm
	}
	var problems []error
	for _, checked := range checkedFlags {
		given := slices.DeleteFunc(strings.Split(query, "&"), func(flag string) bool {
			name, _, _ := strings.Cut(flag, "=")
			return !slices.Contains(checked.names, name)
		})
		if len(given) > 0 && isRefused("postgres://localhost?"+strings.Join(given, "&")) {
			problems = append(problems, fmt.Errorf("the URL's %s must be %s",
				strings.Join(checked.names, ", "), checked.mustBe))
		}
	}
	if len(problems) == 0 {
		return errors.New("a flag after the URL's ? is not valid; write each as name=value, " +
			"with & between them, and percent-encode any special characters in a value")
	}
	return errors.Join(problems...)
}
