// Command skips reads the output of `go test -json`, prints it as `go test` would,
// and fails if a test was skipped unexpectedly. Each argument is a regular expression
// for expected skips, matched against "package Test: output".
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
)

func main() {
	if err := filter(os.Stdout, os.Stdin, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func filter(w io.Writer, r io.Reader, expected []string) error {
	var unexpected []string
	outputs, ran, skipped := map[string]string{}, 0, 0
	for decoder := json.NewDecoder(r); ; {
		var event struct{ Action, Package, Test, Output string }
		if err := decoder.Decode(&event); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		name := event.Package + " " + event.Test
		switch {
		case event.Test == "":
			fmt.Fprint(w, strings.TrimPrefix(event.Output, "PASS\n"))
		case event.Action == "output":
			outputs[name] += event.Output
		case event.Action == "pass":
			ran++
			delete(outputs, name)
		case event.Action == "fail":
			fmt.Fprint(w, outputs[name])
			delete(outputs, name)
		case event.Action == "skip":
			skip := name + ": " + outputs[name]
			delete(outputs, name)
			if skipped++; !slices.ContainsFunc(expected, func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(skip) }) {
				unexpected = append(unexpected, skip)
			}
		}
	}
	for _, output := range outputs { // of tests that a panic or the time limit has ended
		fmt.Fprint(w, output)
	}
	fmt.Fprintf(w, "%d tests passed, and %d were skipped.\n", ran, skipped)
	if len(unexpected) > 0 {
		return fmt.Errorf("these skips were not expected:\n%s", strings.Join(unexpected, ""))
	}
	return nil
}
