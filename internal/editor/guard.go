package editor

import (
	"crypto/subtle"
	"net/http"
	"strings"
)

// contentPolicy lets the page load its own files and nothing else, and keeps
// any text from becoming markup or script.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

var safetyHeaders = map[string]string{
	"Content-Security-Policy":      contentPolicy,
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin", // the address holds the token
	"X-Content-Type-Options":       "nosniff",
	"Cache-Control":                "no-store",
}

// guard lets through only the editor's own page. The token is the first part of
// every path: a cookie would also go to each other server on this machine.
func guard(port, token string, next http.Handler) http.Handler {
	next = http.StripPrefix("/"+token, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safetyHeaders {
			w.Header().Set(name, value)
		}
		given, _, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		switch origin := r.Header.Get("Origin"); {
		case !isOwnHost(r.Host, port):
			http.Error(w, "The editor answers only under its own address.", http.StatusForbidden)
		case origin != "http://"+r.Host && (origin != "" || r.Method != http.MethodGet && r.Method != http.MethodHead):
			http.Error(w, "The editor answers only its own page.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1:
			http.Error(w, "This is not the editor's current address. Use the one that kotorkit printed when it started.", http.StatusForbidden)
		case !inside:
			http.Redirect(w, r, "/"+token+"/", http.StatusFound)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost defeats a web site that points a name of its own at this machine.
func isOwnHost(host, port string) bool {
	if !strings.Contains(host, ":") {
		host += ":80"
	}
	return host == loopback+":"+port || host == "localhost:"+port
}
