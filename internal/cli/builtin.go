package cli

import (
	"errors"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set when a release is linked.
var version string

type versionResult struct {
	Version string `json:"version"`
}

func (r versionResult) print(out *printer) { out.line("kotorkit version %s", r.Version) }

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// setRootAction gives the program its action for when no command is named. Cobra's
// own would print text and succeed, whatever --json says.
func (a *app) setRootAction(root *cobra.Command) {
	wantsVersion := root.Flags().BoolP("version", "v", false, "print the version")
	root.RunE = func(*cobra.Command, []string) error {
		switch {
		case *wantsVersion:
			a.report(versionResult{programVersion()}, nil)
			return nil
		case a.json:
			return errors.New("name a command")
		}
		return root.Help()
	}
}

// addStrictBuiltins adds cobra's help and completion commands. As they come,
// they take any word and succeed, so a script would save help as its completions.
func addStrictBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, command := range root.Commands() {
		switch command.Name() {
		case "help":
			command.Args = func(_ *cobra.Command, topic []string) error {
				_, _, err := root.Find(topic)
				return err
			}
		case "completion":
			command.Args = cobra.ArbitraryArgs
			command.RunE = func(*cobra.Command, []string) error {
				return errors.New("name a shell: bash, zsh, fish or powershell")
			}
		}
	}
}
