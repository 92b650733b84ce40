package database

import (
	"strings"
	"testing"
)

func TestARefusedURLNamesItsFlagAndNoValue(t *testing.T) {
	const address = "postgres://me:hunter2@127.0.0.1/db"
	for url, want := range map[string]string{
		address + "?sslmode=no-verify":                                 "sslmode must be disable,",
		address + "?sslmode=verify-full&sslrootcert=/hunter2/ca.pem":   "sslrootcert must be the path",
		address + "?application_name=hunter2&connect_timeout=10s":      "connect_timeout must be a whole number",
		address + "?connect_timeout=hunter2&sslmode=hunter2":           "certificate\nthe URL's connect_timeout",
		address + "?sslcert=/hunter2.pem&sslkey=/hunter2.key":          "sslcert, sslkey",
		address + "?target_session_attrs=hunter2":                      "target_session_attrs must be",
		address + "?min_protocol_version=hunter2":                      "a flag after the URL's ?",
		address + "?password=hunter2%zz":                               "a flag after the URL's ?",
		"postgres://me:hunter2@127.0.0.1:port/db?sslmode=require":      "not of the form",
		"postgres://me:1?sslmode=hunter2@127.0.0.1/db?sslmode=require": "not of the form",
	} {
		_, err := parsePostgresURL(url)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", url, err, want)
			continue
		}
		for _, value := range []string{"hunter2", "no-verify", "10s"} {
			if strings.Contains(err.Error(), value) {
				t.Errorf("%s: the error repeats a value: %v", url, err)
			}
		}
	}
}

func TestAWrongVariableOfPostgresIsNotBlamedOnTheURL(t *testing.T) {
	t.Setenv("PGSSLMODE", "no-verify")
	if _, err := parsePostgresURL("postgres://127.0.0.1/db"); err == nil || !strings.Contains(err.Error(), "PGSSLMODE") {
		t.Errorf("got %v", err)
	}
}
