package config

import (
	"fmt"
	"net/url"
	"os"
	"strings"
)

// proxyNames are the variables that net/http reads. It takes each in lower case too.
var proxyNames = []string{"HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"}

// ExportProxy puts the proxy settings into the process's environment, which is the only place where net/http
// looks for them. It looks once, so this must be called before the first request.
func (s Settings) ExportProxy() error {
	for _, name := range proxyNames {
		if value := s.Get(name); value != "" {
			if err := os.Setenv(name, value); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	return nil
}

// proxyWarnings names the proxy settings that net/http would pass over without a word.
func (s Settings) proxyWarnings() (warnings []string) {
	for _, name := range []string{"HTTPS_PROXY", "HTTP_PROXY"} {
		if from := s.find(name); from.name != "" && !isProxyURL(from.value) {
			warnings = append(warnings, from.name+" is not of the form http://user:password@host:port, "+
				"and so will not work; percent-encode any special characters in the password")
		}
	}
	plain := s.find("HTTP_PROXY")
	if plain.number > 0 && s.Get("HTTPS_PROXY") == "" && !strings.HasPrefix(s.Get("DISCORD_API_URL"), "http://") {
		warnings = append(warnings, fmt.Sprintf(
			"%s, line %d: HTTP_PROXY is not used for Discord, which takes HTTPS_PROXY", s.path, plain.number))
	}
	return warnings
}

// isProxyURL reports whether value is a URL with a host. As in net/http, it may leave out http://.
func isProxyURL(value string) bool {
	if !strings.Contains(value, "://") {
		value = "http://" + value
	}
	parsed, err := url.Parse(value)
	return err == nil && parsed.Host != ""
}
