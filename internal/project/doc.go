// Package project has only tests. They hold what no one package can: the order
// of imports, the manual, the schemas, and the files that must always open.
//
// After a change to a kind of finding, rewrite docs/findings.md with
//
//	go test ./internal/project -run Manual -update
package project
