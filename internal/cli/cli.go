// Package cli is the command line: one file a command, each a thin layer over
// the library.
package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/fatih/color"
	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kotorkit/kotorkit/diag"
)

// Exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// An app is one run of the program.
type app struct {
	stdout, stderr io.Writer
	gameDir        string // --game
	json           bool   // --json
	bars           progressBars
	status         int
}

// Main runs the program with these arguments and returns its exit status.
func Main(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the program at once

	a := &app{stdout: color.Output, stderr: color.Error}
	cobra.MousetrapHelpText = "" // or cobra would only say that this is a command-line tool
	byExplorer := mousetrap.StartedByExplorer()
	if byExplorer {
		defer a.holdWindow()
	}
	// The library looks only at standard output, and findings go to standard error.
	color.NoColor = color.NoColor || !term.IsTerminal(int(os.Stderr.Fd()))
	root := a.rootCommand()
	addStrictBuiltins(root)
	root.SetArgs(withEdit(unquoted(args), byExplorer))
	command, err := root.ExecuteContextC(ctx)
	if err != nil {
		// Parsing may have stopped before it came to --json.
		a.json = a.json || slices.Contains(args, "--json")
		// cobra puts its suggestions on lines of their own, and a message has one line.
		message := strings.NewReplacer("\n\n", ". ", "\n", "", "\t", " ").Replace(err.Error())
		a.report(nil, diag.List{wrongUsage.New("", "%s", message).WithRemedy("See `%s --help`.", command.CommandPath())})
		a.status = exitUsage
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kotorkit",
		Short: "Make new areas for KotOR I and II by snapping ready rooms together",
		Long: `kotorkit makes new areas for Knights of the Old Republic I and II. Extract a kit
of rooms from any module, lay out a map, and build a module to play.

New here? Run "kotorkit demo", which needs no game, or "kotorkit edit".`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	a.setRootAction(root)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.gameDir, "game", "", "the game's `folder` (default: KOTORKIT_GAME, then the installation found)")
	flags.BoolVar(&a.json, "json", false, "print one JSON object instead of text")
	_ = root.MarkPersistentFlagDirname("game") // fails only for a flag that is not there
	for _, command := range []*cobra.Command{
		a.demoCommand(), a.gamesCommand(), a.modulesCommand(), a.whichCommand(), a.kitsCommand(),
		a.extractCommand(), a.importCommand(), a.addCommand(), a.editCommand(), a.generateCommand(), a.connectCommand(), a.finishCommand(),
		a.roomCommand(), a.cutCommand(), a.lookCommand(),
		a.bakeCommand(), a.buildCommand(), a.uninstallCommand(), a.checkCommand(), a.fixCommand(), a.exportCommand(),
	} {
		root.AddCommand(withCompletions(command))
	}
	return root
}

// unquoted drops the quotes that Explorer's "Copy as path" leaves around a path
// when the shell does not take them off.
func unquoted(args []string) []string {
	var cleaned []string
	for _, arg := range args {
		// Windows reads the end of "C:\My Game\" as an escaped quote, and runs the
		// flags that follow into the path. PowerShell's Tab key writes paths so.
		if path, flags, ok := strings.Cut(arg, `" -`); ok && strings.Contains(path, `\`) && !strings.Contains(path+flags, `"`) {
			cleaned = append(append(cleaned, path), strings.Fields("-"+flags)...)
			continue
		}
		flag, value := "", arg
		if name, rest, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(arg, "--") {
			flag, value = name+"=", rest
		}
		if inner := strings.Trim(value, `"`); !strings.Contains(inner, `"`) && strings.HasSuffix(value, `"`) {
			value = inner
		}
		cleaned = append(cleaned, flag+value)
	}
	return cleaned
}

// A result is what a command has to tell. Its fields become keys of the JSON
// object, beside "ok" and "findings".
type result interface {
	print(out *printer)
}

// A job is the work of a command. It may return a result and findings together
// with an error, and returns a nil result when it has nothing to tell.
type job func(ctx context.Context, args []string) (result, diag.List, error)

// run makes a job a command's action. An error from cobra itself, and only
// that, is a wrong command line, so check arguments in Args or PreRunE.
func (a *app) run(work job) func(*cobra.Command, []string) {
	return func(command *cobra.Command, args []string) {
		outcome, findings, err := work(command.Context(), args)
		a.bars.close()
		switch {
		case errors.Is(err, context.Canceled):
			findings.Add(interrupted.New("", "stopped before the end"))
		case err != nil:
			findings.Add(diag.From(err).WithSeverity(diag.Error))
		}
		a.report(outcome, findings)
		if findings.Err() != nil {
			a.status = exitFailed
		}
	}
}

var (
	wrongUsage = diag.Kind{
		ID: "wrong-usage", Severity: diag.Error,
		Meaning: "The command line is not one that kotorkit knows. The exit status is 2.",
		Remedy:  "Add --help to the command to see what it takes.",
	}
	interrupted = diag.Kind{
		ID: "interrupted", Severity: diag.Error,
		Meaning: "The job was stopped with Ctrl-C. Nothing was left half written.",
		Remedy:  "Run the command again.",
	}
)
