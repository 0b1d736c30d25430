package cli_test

import (
	"archive/zip"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kotorkit/kotorkit/internal/cli"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kotorkit": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

// TestScripts runs testdata/*.txtar. A script that needs real files starts with
// "[!corpus] skip", and finds them under $CORPUS and $SHARED.
func TestScripts(t *testing.T) {
	shared := filepath.Join(corpus.Root(t), "..", "shared")
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CORPUS", os.Getenv("KOTORKIT_CORPUS"))
			env.Setenv("SHARED", shared)
			env.Setenv("KOTORKIT_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("KOTORKIT_SEARCH", filepath.Join(env.WorkDir, "user"))
			return nil
		},
		Condition: func(name string) (bool, error) {
			return name == "corpus" && os.Getenv("KOTORKIT_CORPUS") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "unzip": unzip},
	})
}

// unzip prints a file in a package: "unzip base.zip tslpatchdata/changes.ini".
func unzip(script *testscript.TestScript, _ bool, args []string) {
	archive, err := zip.OpenReader(script.MkAbs(args[0]))
	script.Check(err)
	defer archive.Close()
	content, err := fs.ReadFile(archive, args[1])
	script.Check(err)
	_, err = script.Stdout().Write(content)
	script.Check(err)
}

// status runs a program and expects an exit status: "status 2 kotorkit nonsense".
func status(script *testscript.TestScript, _ bool, args []string) {
	got := 0
	if exit, ok := script.Exec(args[1], args[2:]...).(interface{ ExitCode() int }); ok {
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}
