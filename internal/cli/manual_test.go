package cli

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kotorkit/kotorkit/internal/corpus"
)

var update = flag.Bool("update", false, "rewrite docs/commands.md")

func TestManualListsCommands(t *testing.T) {
	root := new(app).rootCommand()
	var page strings.Builder
	page.WriteString("\n## Flags of every command\n")
	describeFlags(&page, root.PersistentFlags())
	page.WriteString("\n## All commands\n\n| Command | Does |\n|---|---|\n")
	for _, command := range root.Commands() {
		fmt.Fprintf(&page, "| [`%s`](#%[1]s) | %s |\n", command.Name(), corpus.Markdown(command.Short))
	}
	for _, command := range root.Commands() {
		describeCommand(&page, command)
	}
	corpus.Generated(t, "commands.md", page.String(), *update)
}

func describeCommand(page *strings.Builder, command *cobra.Command) {
	fmt.Fprintf(page, "\n### %s\n\n`kotorkit %s`\n", command.Name(), command.Use)
	text := command.Long
	if text == "" {
		text = command.Short + "."
	}
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if strings.Contains("\n"+paragraph, "\n  ") { // laid out in columns
			fmt.Fprintf(page, "\n```\n%s\n```\n", paragraph)
		} else {
			fmt.Fprintf(page, "\n%s\n", corpus.Markdown(paragraph))
		}
	}
	describeFlags(page, command.LocalFlags())
	if command.Example != "" {
		fmt.Fprintf(page, "\n```sh norun%s\n```\n", strings.ReplaceAll("\n"+command.Example, "\n  ", "\n"))
	}
}

func describeFlags(page *strings.Builder, flags *pflag.FlagSet) {
	if flags.HasAvailableFlags() {
		page.WriteString("\n| Flag | Meaning |\n|---|---|\n")
	}
	flags.VisitAll(func(f *pflag.Flag) {
		takes, usage := pflag.UnquoteUsage(f)
		spelling := strings.TrimSpace("--" + f.Name + " " + strings.ToUpper(takes))
		if f.Shorthand != "" {
			spelling = "-" + f.Shorthand + ", " + spelling
		}
		if !slices.Contains([]string{"", "0", "false", "[]"}, f.DefValue) {
			usage += " (default: " + f.DefValue + ")"
		}
		if !f.Hidden {
			fmt.Fprintf(page, "| `%s` | %s |\n", spelling, corpus.Markdown(strings.ToUpper(usage[:1])+usage[1:]))
		}
	})
}
