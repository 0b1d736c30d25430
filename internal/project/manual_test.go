package project_test

import (
	"bufio"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/kotorkit/kotorkit/internal/cli"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

// TestMain puts the program on the path.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"kotorkit": func() { os.Exit(cli.Main(os.Args[1:])) }})
}

// A page is a Markdown file of the manual, split at its code fences.
type page struct {
	prose  []string
	blocks []block
}

type block struct {
	language string // all that follows the opening fence
	lines    []string
}

func pagePaths(t *testing.T) []string {
	top, _ := filepath.Glob(filepath.Join(root, "*.md"))
	return append(top, glob(t, filepath.Join(root, "docs", "*.md"))...)
}

func readPage(t *testing.T, path string) page {
	var p page
	inside := false
	for line := range strings.Lines(string(corpus.Read(t, path))) {
		line = strings.TrimSpace(line)
		if language, fence := strings.CutPrefix(line, "```"); fence {
			if inside = !inside; inside {
				p.blocks = append(p.blocks, block{language: language})
			}
		} else if inside {
			last := &p.blocks[len(p.blocks)-1]
			last.lines = append(last.lines, line)
		} else {
			p.prose = append(p.prose, line)
		}
	}
	return p
}

var word = regexp.MustCompile(`(?:"[^"]*"|'[^']*'|\S)+`)

// commands returns the words of each line, up to a comment, a pipe or a redirection.
func (b block) commands() [][]string {
	var commands [][]string
	for line := range strings.Lines(strings.ReplaceAll(strings.Join(b.lines, "\n"), "\\\n", " ")) {
		line = strings.Replace(strings.TrimPrefix(line, "$ "), "go run ./cmd/kotorkit", "kotorkit", 1)
		var words []string
		for _, w := range word.FindAllString(line, -1) {
			if strings.ContainsRune("#|>&", rune(w[0])) {
				break
			}
			words = append(words, strings.NewReplacer(`"`, "", `'`, "").Replace(w))
		}
		if len(words) > 0 {
			commands = append(commands, words)
		}
	}
	return commands
}

// TestManualCommands runs the kotorkit commands of each page's "sh" blocks in
// order, in a folder that "kotorkit demo ." made. Those of other blocks must at
// least be commands and flags that exist.
func TestManualCommands(t *testing.T) {
	corpus.Slow(t)
	for _, path := range pagePaths(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			var reader *terminal
			for _, b := range readPage(t, path).blocks {
				for _, words := range b.commands() {
					if b.language == "sh" {
						if reader == nil {
							reader = newTerminal(t)
						}
						reader.enter(words)
					} else if words[0] == "kotorkit" {
						(&terminal{t: t}).run(append(words[1:], "--help")...)
					}
				}
			}
		})
	}
}

// A terminal is where a reader types a page's commands.
type terminal struct {
	t   *testing.T
	dir string
	env []string
}

func newTerminal(t *testing.T) *terminal {
	dir := t.TempDir()
	env := []string{"KOTORKIT_HOME=" + filepath.Join(dir, "home"), "KOTORKIT_GAME=" + filepath.Join(dir, "game"), "KOTORKIT_SEARCH=" + dir}
	term := &terminal{t, dir, env}
	term.run("demo", ".")
	return term
}

func (term *terminal) enter(words []string) {
	switch {
	case words[0] == "cd" && len(words) == 2:
		// It may be the folder of a program that was left alone.
		if info, err := os.Stat(filepath.Join(term.dir, words[1])); err == nil && info.IsDir() {
			term.dir = filepath.Join(term.dir, words[1])
		}
	case words[0] != "kotorkit":
	case len(words) == 1 || words[1] == "edit" && !slices.Contains(words, "--help"):
		term.edit(words[min(2, len(words)):])
	default:
		term.run(words[1:]...)
	}
}

func (term *terminal) command(args ...string) *exec.Cmd {
	command := exec.CommandContext(term.t.Context(), "kotorkit", args...)
	command.Dir, command.Env = term.dir, append(os.Environ(), term.env...)
	return command
}

func (term *terminal) run(args ...string) {
	if output, err := term.command(args...).CombinedOutput(); err != nil {
		term.t.Errorf("kotorkit %s: %v\n%s", strings.Join(args, " "), err, output)
	}
}

// edit starts the editor, fetches its page and stops it.
func (term *terminal) edit(args []string) {
	t := term.t
	command := term.command(slices.Concat([]string{"edit"}, args, []string{"--no-browser", "--port", "0"})...)
	command.Stderr = t.Output()
	stdout, err := command.StdoutPipe()
	must(t, err)
	must(t, command.Start())
	defer func() { _, _ = command.Process.Kill(), command.Wait() }()

	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("kotorkit edit %s printed no address: %v", strings.Join(args, " "), err)
	}
	jar, err := cookiejar.New(nil)
	must(t, err)
	response, err := (&http.Client{Jar: jar}).Get(strings.TrimSpace(address))
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || !strings.Contains(string(body), "<title>") {
		t.Errorf("kotorkit edit %s: %s, %v: %.200s", strings.Join(args, " "), response.Status, err, body)
	}
}

var (
	link         = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)|(?:src|href)="([^"]+)"`)
	inlineCode   = regexp.MustCompile("`[^`]*`")
	heading      = regexp.MustCompile(`^#+ +(.*)`)
	notInAnchors = regexp.MustCompile(`[^\pL\pN_ -]`)
)

// anchors returns the names that GitHub gives to a page's headings.
func (p page) anchors() []string {
	var anchors []string
	for _, line := range p.prose {
		if match := heading.FindStringSubmatch(line); match != nil {
			anchors = append(anchors, strings.ReplaceAll(notInAnchors.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
		}
	}
	return anchors
}

func TestManualLinks(t *testing.T) {
	for _, path := range pagePaths(t) {
		prose := inlineCode.ReplaceAllString(strings.Join(readPage(t, path).prose, "\n"), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			to, err := url.Parse(match[1] + match[2])
			must(t, err)
			if to.IsAbs() {
				continue
			}
			target := path
			if to.Path != "" {
				target = filepath.Join(filepath.Dir(path), to.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is not there", filepath.Base(path), to)
			} else if to.Fragment != "" && !slices.Contains(readPage(t, target).anchors(), to.Fragment) {
				t.Errorf("%s links to %s, and that page has no such heading", filepath.Base(path), to)
			}
		}
	}
}
