package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/disk"
	"github.com/kotorkit/kotorkit/internal/editor"
	"github.com/kotorkit/kotorkit/internal/editor/session"
)

func (a *app) editCommand() *cobra.Command {
	var (
		options   session.Options
		port      uint16
		noBrowser bool
	)
	command := &cobra.Command{
		Use:   "edit [MAP]",
		Short: "Lay out a map in the browser, walk through it, and put it in the game",
		Long: `Start the editor and open it in the browser. It runs on this computer alone, until
Ctrl-C. The first line printed is its address, which includes a secret token.

A MAP that does not exist yet is created at the first save. Unsaved changes are
kept, and come back the next time.`,
		Example:           "  kotorkit edit\n  kotorkit edit base.indoor --kits kits",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeMaps,
		Run: a.run(func(ctx context.Context, args []string) (result, diag.List, error) {
			if len(args) > 0 {
				options.Map = args[0]
			}
			options.Home, options.Game = homeDir(), a.namedGame()
			options.UsualKits = func(mapPath string) []string { return kitFolders(nil, mapPath) }
			e, err := editor.Listen(ctx, int(port), options)
			if err != nil {
				return nil, nil, err
			}
			a.announce(e.Address(), !noBrowser)
			return nil, nil, e.Serve(ctx)
		}),
	}
	kitsFlag(command, &options.Kits)
	command.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	command.Flags().Uint16Var(&port, "port", editor.UsualPort, "the `port` to listen on; 0 is any that is free")
	return command
}

// announce tells where the editor is. With --json that is the command's one
// object, which cannot wait for the end.
func (a *app) announce(address string, open bool) {
	if a.json {
		fmt.Fprintf(a.stdout, `{"ok": true, "address": %q, "findings": []}`+"\n", address)
		a.json = false
	} else {
		fmt.Fprintln(a.stdout, address)
		fmt.Fprintln(a.stderr, "The editor runs at this address. Keep this window open, and press Ctrl-C here to end it.")
	}
	if !open {
		return
	}
	// Any writer would give the browser a pipe, which breaks when the editor ends.
	browser.Stdout, browser.Stderr = nil, nil
	go func() { // some launchers wait for the browser to close
		if browser.OpenURL(address) != nil {
			fmt.Fprintln(a.stderr, "No browser could be started. Copy the address into one.")
		}
	}()
}

// withEdit starts the editor for a double-click in Explorer, and for a map that
// is dropped on the program or opened with it, from whichever file manager.
func withEdit(args []string, byExplorer bool) []string {
	if len(args) == 0 && byExplorer ||
		len(args) > 0 && !strings.HasPrefix(args[0], "-") && strings.EqualFold(filepath.Ext(disk.Spelled(args[0])), ".indoor") {
		return append([]string{"edit"}, args...)
	}
	return args
}

// holdWindow keeps the console that Explorer has opened until an error is read.
func (a *app) holdWindow() {
	if a.status != exitDone {
		fmt.Fprintln(a.stderr, "Press Enter to close this window.")
		_, _ = fmt.Scanln()
	}
}
