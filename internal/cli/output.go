package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/fatih/color"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/jsonfile"
)

// report prints how a command ended: findings on standard error and then the
// result on standard output, or both as one JSON object.
func (a *app) report(outcome result, findings diag.List) {
	findings = findings.Sorted()
	if a.json {
		if err := a.printJSON(outcome, findings); err != nil {
			fmt.Fprintln(a.stderr, err)
			a.status = exitFailed
		}
		return
	}
	printWith(a.stderr, func(out *printer) { out.findings(findings) })
	if outcome != nil {
		printWith(a.stdout, outcome.print)
	}
}

func (a *app) printJSON(outcome result, findings diag.List) error {
	object := struct {
		OK       bool           `json:"ok"`
		Result   jsontext.Value `json:",embed"`
		Findings diag.List      `json:"findings"`
	}{OK: findings.Err() == nil, Findings: findings}
	if outcome != nil {
		keys, err := jsonfile.Encode(outcome)
		if err != nil {
			return err
		}
		object.Result = keys
	}
	data, err := jsonfile.Encode(object)
	if err == nil {
		_, err = a.stdout.Write(data)
	}
	return err
}

// A printer writes text for people. Names come from other people's files, so it
// lets no control character through.
type printer struct{ w io.Writer }

func printWith(w io.Writer, write func(*printer)) {
	buffered := bufio.NewWriter(w)
	write(&printer{buffered})
	buffered.Flush()
}

// printable replaces control characters, which a terminal would act on.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// line prints one line.
func (p *printer) line(format string, args ...any) {
	fmt.Fprintln(p.w, printable(fmt.Sprintf(format, args...)))
}

// table prints rows with their columns aligned.
func (p *printer) table(rows [][]string) {
	aligned := tabwriter.NewWriter(p.w, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = printable(cell)
		}
		fmt.Fprintln(aligned, strings.TrimRight(strings.Join(cells, "\t"), "\t"))
	}
	aligned.Flush()
}

// maxShownPerKind keeps many of one warning or note from hiding the rest.
const maxShownPerKind = 5

// findings prints sorted findings, with each remedy once after those that share it.
func (p *printer) findings(findings diag.List) {
	colours := map[diag.Severity]color.Attribute{diag.Error: color.FgRed, diag.Warning: color.FgYellow, diag.Note: color.FgCyan}
	for len(findings) > 0 {
		first, count := findings[0], 1
		for count < len(findings) && findings[count].ID == first.ID && findings[count].Severity == first.Severity {
			count++
		}
		shown := findings[:count]
		if first.Severity != diag.Error && count > maxShownPerKind+1 {
			shown = shown[:maxShownPerKind]
		}
		for i, f := range shown {
			label := color.New(colours[f.Severity], color.Bold).Sprint(f.Severity)
			fmt.Fprintf(p.w, "%s: %s [%s]\n", label, printable(f.Error()+place(f)), f.ID)
			last := i == len(shown)-1
			if last && count > len(shown) {
				p.line("  and %d more of this kind; --json lists them all", count-len(shown))
			}
			if last || shown[i+1].Remedy != f.Remedy {
				p.line("  %s", f.Remedy)
			}
		}
		findings = findings[count:]
	}
}

func place(f diag.Finding) string {
	if f.At == nil {
		return ""
	}
	return fmt.Sprintf(" (at %.1f, %.1f, %.1f)", f.At[0], f.At[1], f.At[2])
}

func megabytes(bytes int64) string { return fmt.Sprintf("%.1f MB", float64(bytes)/1e6) }
