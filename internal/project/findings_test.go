package project_test

import (
	"cmp"
	"flag"
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/diag"
	"github.com/kotorkit/kotorkit/internal/corpus"
)

var update = flag.Bool("update", false, "rewrite docs/findings.md")

// A chapter of docs/findings.md has the kinds that are declared in some folders.
type chapter struct {
	title   string
	folders []string
}

var chapters = []chapter{
	{"Any command", []string{"diag", "internal/cli", "internal/safefile", "internal/jsonfile"}},
	{"Reading the game", []string{"game", "internal/gamefile"}},
	{"Extracting and importing", []string{"extract"}},
	{"Rooms of your own", []string{"internal/roomfile", "internal/roomedit"}},
	{"Opening kits", []string{"kit"}},
	{"Opening maps", []string{"indoor"}},
	{"The editor", []string{"internal/editor"}},
	{"Light and looks", []string{"internal/lighting", "internal/look"}},
	{"Generating", []string{"generate", "internal/populate"}},
	{"Building", []string{"build", "internal/blueprint", "internal/arrange", "internal/assets", "internal/doorfit"}},
	{"Extending a module", []string{"internal/extend"}},
	{"The project and installing", []string{"internal/modfile"}},
	{"Checking", []string{"internal/rules", "fix"}},
	{"Exporting", []string{"export", "internal/scene"}},
	{"The demo", []string{"internal/demo"}},
}

// A declaredKind is a [diag.Kind] literal in the source.
type declaredKind struct {
	diag.Kind
	path string
}

func (c chapter) has(kind declaredKind) bool {
	return slices.ContainsFunc(c.folders, func(folder string) bool { return strings.HasPrefix(kind.path, folder+"/") })
}

func declaredKinds(t *testing.T) []declaredKind {
	var kinds []declaredKind
	for _, file := range sources(t) {
		for node := range ast.Preorder(file.File) {
			literal, ok := node.(*ast.CompositeLit)
			if !ok || literal.Type == nil || len(literal.Elts) == 0 {
				continue
			}
			if name := types.ExprString(literal.Type); name == "diag.Kind" || name == "Kind" && file.pkg() == "diag" {
				kinds = append(kinds, declaredKind{readKind(literal), file.path})
			}
		}
	}
	return kinds
}

// readKind leaves a field empty unless it is spelled out.
func readKind(literal *ast.CompositeLit) diag.Kind {
	fields := map[string]ast.Expr{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields[types.ExprString(pair.Key)] = pair.Value
		}
	}
	severities := map[string]diag.Severity{"Error": diag.Error, "Warning": diag.Warning, "Note": diag.Note}
	return diag.Kind{
		ID: readText(fields["ID"]), Meaning: readText(fields["Meaning"]), Remedy: readText(fields["Remedy"]),
		Severity: severities[strings.TrimPrefix(types.ExprString(fields["Severity"]), "diag.")],
	}
}

// readText returns the value of string literals joined by +, or "".
func readText(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		text, _ := strconv.Unquote(expr.Value)
		return text
	case *ast.BinaryExpr:
		if left, right := readText(expr.X), readText(expr.Y); left != "" && right != "" {
			return left + right
		}
	}
	return ""
}

func TestKindsAreWholeAndDistinct(t *testing.T) {
	id := regexp.MustCompile(`^[a-z0-9]+(-[a-z0-9]+)*$`)
	declaredIn := map[string]string{}
	for _, kind := range declaredKinds(t) {
		if !id.MatchString(kind.ID) || kind.Severity == "" || !strings.HasSuffix(kind.Meaning, ".") || !strings.HasSuffix(kind.Remedy, ".") {
			t.Errorf("%s: a kind needs an id-like-this, a severity, and sentences for meaning and remedy, all as literals: %+v", kind.path, kind.Kind)
		}
		if other, taken := declaredIn[kind.ID]; taken {
			t.Errorf("%s and %s both declare %s", other, kind.path, kind.ID)
		}
		declaredIn[kind.ID] = kind.path
	}
}

func TestManualListsFindings(t *testing.T) {
	kinds := declaredKinds(t)
	order := []diag.Severity{diag.Error, diag.Warning, diag.Note}
	slices.SortFunc(kinds, func(a, b declaredKind) int {
		return cmp.Or(slices.Index(order, a.Severity)-slices.Index(order, b.Severity), cmp.Compare(a.ID, b.ID))
	})
	var page strings.Builder
	for _, c := range chapters {
		heading := "\n## " + c.title + "\n\n| Id | Severity | Meaning | Remedy |\n|---|---|---|---|\n"
		for _, kind := range kinds {
			if c.has(kind) {
				fmt.Fprintf(&page, "%s| `%s` | %s | %s | %s |\n", heading, kind.ID, kind.Severity, corpus.Markdown(kind.Meaning), corpus.Markdown(kind.Remedy))
				heading = ""
			}
		}
		kinds = slices.DeleteFunc(kinds, c.has)
	}
	for _, kind := range kinds {
		t.Errorf("no chapter has %s, of %s", kind.ID, kind.path)
	}
	corpus.Generated(t, "findings.md", page.String(), *update)
}
