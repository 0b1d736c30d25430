// Command bench times each of kotorkit's jobs through the command, the library
// and the editor's server, beside the cost of copying its output and beside
// PyKotor. It prints the table of docs/speed.md, which also has the method.
//
//	go run ./internal/bench -jobs 'build huge' -routes command
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"strings"
)

// settings are the choices for one run of the benchmark.
type settings struct {
	jobs           *regexp.Regexp
	routes         []string
	runs, peerRuns int
	quick, all     bool
	seed           uint64
	dir            string
	shared         string
	page           string
	profiles       string
	cycles         string
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	var err error
	if order := os.Getenv(orderVariable); order != "" {
		err = obey(ctx, order)
	} else {
		err = run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func parseFlags(args []string) (s settings, err error) {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	jobs := flags.String("jobs", "", "time only the jobs whose name and input match this `pattern`")
	routes := flags.String("routes", "command,library,editor", "the `ways` to run each job")
	flags.IntVar(&s.runs, "runs", 5, "how often to run each job; long ones get a third of that")
	flags.IntVar(&s.peerRuns, "peer-runs", 1, "how often to run PyKotor, if PYKOTOR_CHECKOUT is set")
	flags.BoolVar(&s.all, "all", false, "run every job, also on a generated game of retail size, which takes 15 GB of disk")
	flags.BoolVar(&s.quick, "quick", false, "run each job once on tiny inputs, only to see that it works")
	flags.Uint64Var(&s.seed, "seed", 1, "the `number` from which games and maps are generated")
	flags.StringVar(&s.dir, "dir", "", "the `folder` to work in, whose inputs then serve the next run (default: a temporary one)")
	flags.StringVar(&s.shared, "shared", "../shared", "the `folder` with the corpus's maps and the script that times PyKotor")
	flags.StringVar(&s.profiles, "profiles", "", "write a CPU profile of each run through the library into this `folder`")
	flags.StringVar(&s.page, "page", "", "put the table in this Markdown `file`, after its \"<!-- Generated\" line")
	flags.StringVar(&s.cycles, "cycles", "", "only compare the baker with Blender's, on these `rooms` of the corpus: KIT/COMPONENT,...")
	if err := flags.Parse(args); err != nil {
		return s, err
	}
	if s.quick {
		s.runs, s.peerRuns, s.all = 1, 0, true
	}
	s.routes = strings.Split(*routes, ",")
	if slices.ContainsFunc(s.routes, func(name string) bool { return !slices.Contains(routeNames, name) }) {
		return s, fmt.Errorf("the routes are %s", strings.Join(routeNames, ", "))
	}
	s.jobs, err = regexp.Compile(*jobs)
	return s, err
}

// run prints the tables to out and its progress to log. A job that fails is left
// out of the tables, and is in the error.
func run(ctx context.Context, args []string, out, log io.Writer) error {
	s, err := parseFlags(args)
	if err != nil {
		return err
	}
	b, err := newBench(ctx, s)
	if err != nil {
		return err
	}
	defer b.close()

	if s.cycles != "" {
		return b.compareWithCycles(ctx, out)
	}
	var results []result
	var failures []error
	loadBefore := load()
	for _, j := range b.jobs(ctx) {
		if !s.jobs.MatchString(j.String()) || ctx.Err() != nil {
			continue
		}
		fmt.Fprintln(log, j)
		if r, err := b.time(ctx, j); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", j, err))
		} else {
			results = append(results, r)
		}
	}
	tables := report(s, loadBefore, results)
	fmt.Fprint(out, tables)
	if err := errors.Join(append(failures, ctx.Err())...); err != nil || s.page == "" {
		return err
	}
	return updatePage(s.page, tables)
}

func updatePage(path, tables string) error {
	page, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	marker := regexp.MustCompile(`(?m)^<!-- Generated.*\n`).FindIndex(page)
	if marker == nil {
		return fmt.Errorf("%s has no line that begins with <!-- Generated", path)
	}
	return os.WriteFile(path, bytes.Join([][]byte{page[:marker[1]], []byte(tables)}, []byte("\n")), 0o666)
}
