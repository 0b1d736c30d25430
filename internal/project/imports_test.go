package project_test

import (
	"cmp"
	"go/ast"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// An order lists folders in layers, the top one first. A package that is not
// listed counts as the nearest folder above it that is.
type order [][]string

// layers has every package. One imports only from the layers after its own, and
// from the packages that count as its own folder.
var layers = order{
	{"cmd", "internal/project", "internal/trial", "internal/bench"},
	{"internal/cli"},
	{"internal/editor"},
	{"internal/corpustest", "internal/demo/demotest"},
	{"internal/demo/tour"},
	{"export", "internal/populate", "generate", "internal/roomfile", "internal/roomedit", "fix"},
	{"build", "extract"},
	{"check"},
	{"internal/modfile"},
	{"internal/rules", "internal/assets", "internal/extend"},
	{"internal/arrange", "internal/wayback"},
	{"internal/seal", "internal/derive"},
	{"internal/leak", "internal/lighting", "internal/render", "internal/sight"},
	{"internal/overlap"},
	{"internal/drawn"},
	{"indoor", "internal/kittest"},
	{"internal/cut", "internal/look"},
	{"internal/style"},
	{"internal/aperture"},
	{"internal/scene"},
	{"internal/doorfit", "internal/obstacle", "internal/kitparts"},
	{"internal/blueprint"},
	{"kit", "game", "internal/demo"},
	{"internal/level", "internal/minimap", "internal/bake"},
	{"internal/object"},
	{"internal/doorway", "internal/floor", "internal/gamefile", "internal/texture"},
	{"internal/format/tpc", "internal/format/dds", "internal/mesh", "internal/gltf"},
	{"internal/format/dxt"},
	{"internal/format/mdl"},
	{"internal/format/erf", "internal/format/rim", "internal/format/keybif", "internal/format/tlk", "internal/format/twoda", "internal/format/gff", "internal/format/lyt",
		"internal/format/vis", "internal/format/ncs", "internal/format/tga", "internal/format/txi", "internal/format/bwm"},
	{"internal/format/bitmap", "internal/format/archive", "internal/jsonfile", "internal/safefile"},
	{"diag", "internal/bvh", "internal/checksum", "internal/engine"},
	{"res", "geom"},
	{"internal/binio", "internal/deflate", "internal/disjoint", "internal/disk", "internal/heap", "internal/memo", "internal/pair", "internal/parallel", "internal/text", "internal/corpus"},
}

// layerOf returns the listed folder that pkg counts as and its layer, or -1.
func (o order) layerOf(pkg string) (string, int) {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		if i := slices.IndexFunc(o, func(layer []string) bool { return slices.Contains(layer, pkg) }); i >= 0 {
			return pkg, i
		}
	}
	return "", -1
}

func TestImportsPointDown(t *testing.T) {
	for _, file := range sources(t) {
		folder, layer := layers.layerOf(file.pkg())
		if layer < 0 {
			t.Errorf("%s is in no layer", file.path)
		}
		for _, imported := range file.ownImports() {
			if other, below := layers.layerOf(imported); other != folder && below <= layer {
				t.Errorf("%s imports %s, which is not below it", file.path, imported)
			}
		}
	}
}

// The manual's table is coarser than layers, and leaves out small internal packages.
func TestManualHasThePackagesInOrder(t *testing.T) {
	var table order
	prose := strings.Join(readPage(t, filepath.Join(root, "docs", "architecture.md")).prose, "\n")
	_, section, _ := strings.Cut(prose, "## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		if cells := strings.Split(line, "|"); len(cells) > 2 {
			table = append(table, strings.Fields(strings.NewReplacer("`", "", ",", "", "/...", "").Replace(cells[1])))
		}
	}
	for _, file := range sources(t) {
		_, row := table.layerOf(file.pkg())
		if row < 0 && !isInternal(file.pkg()) {
			t.Errorf("docs/architecture.md lacks %s", file.pkg())
		}
		for _, imported := range file.ownImports() {
			if _, other := table.layerOf(imported); other >= 0 && other < row {
				t.Errorf("%s imports %s, which docs/architecture.md has above it", file.path, imported)
			}
		}
	}
}

func TestFormatsHaveNoPolicy(t *testing.T) {
	for _, file := range sources(t) {
		for _, imported := range file.ownImports() {
			if strings.HasPrefix(file.path, "internal/format/") && (imported == "diag" || imported == "internal/safefile") {
				t.Errorf("%s imports %s: formats return plain errors, and write to what they are given", file.path, imported)
			}
		}
	}
}

func TestProgramLeavesOutTestHelpers(t *testing.T) {
	forTests := func(pkg string) bool { return pkg == "internal/corpus" || strings.HasSuffix(pkg, "test") }
	for _, file := range sources(t) {
		for _, imported := range file.ownImports() {
			if forTests(imported) && !forTests(file.pkg()) {
				t.Errorf("%s imports %s, which is for tests", file.path, imported)
			}
		}
	}
}

func isInternal(pkg string) bool { return slices.Contains(strings.Split(pkg, "/"), "internal") }

// A program in another module could not name an internal type.
func TestLibraryNeedsNoInternalType(t *testing.T) {
	for _, file := range sources(t) {
		if isInternal(file.pkg()) {
			continue
		}
		imports := file.ownImports()
		var inspect func(ast.Node) bool
		inspect = func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Name.IsExported() && (node.Recv == nil || namesExported(node.Recv.List[0].Type)) {
					ast.Inspect(node.Type, inspect)
				}
				return false
			case *ast.FuncType:
				for _, field := range signature(node) {
					ast.Inspect(field.Type, inspect)
				}
				return false
			case *ast.TypeSpec:
				return node.Name.IsExported() && !node.Assign.IsValid() // an alias is its name
			case *ast.ValueSpec:
				if node.Type != nil && slices.ContainsFunc(node.Names, (*ast.Ident).IsExported) {
					ast.Inspect(node.Type, inspect)
				}
				return false
			case *ast.FieldList: // of a struct or an interface
				for _, field := range slices.DeleteFunc(slices.Clone(node.List), isUnexported) {
					ast.Inspect(field.Type, inspect)
				}
				return false
			case *ast.SelectorExpr:
				if name, ok := node.X.(*ast.Ident); ok && isInternal(imports[name.Name]) {
					t.Errorf("%s exports something that needs %s.%s", file.path, name, node.Sel)
				}
			}
			return true
		}
		ast.Inspect(file.File, inspect)
	}
}

func isUnexported(field *ast.Field) bool {
	return field.Names != nil && !slices.ContainsFunc(field.Names, (*ast.Ident).IsExported)
}

func signature(f *ast.FuncType) []*ast.Field {
	return slices.Concat(f.Params.List, cmp.Or(f.Results, new(ast.FieldList)).List)
}

// namesExported reports whether a receiver, such as *Tree[T], is an exported type.
func namesExported(receiver ast.Expr) bool {
	for node := range ast.Preorder(receiver) {
		if name, ok := node.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}
