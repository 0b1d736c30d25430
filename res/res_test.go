package res_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kotorkit/kotorkit/res"
)

func TestIdentityIsNameAndType(t *testing.T) {
	if id, ok := res.ParseID("M13aa_01A.MDL"); !ok || id != res.NewID(" m13AA_01a", res.MDL) || id.String() != "m13aa_01a.mdl" {
		t.Errorf("got %v, %v", id, ok)
	}
	for _, name := range []string{"plan.png", "no_extension", ".mdl", "room.mdl.bak"} {
		if id, ok := res.ParseID(name); ok {
			t.Errorf("%s is taken for the resource %v", name, id)
		}
	}
	if got := res.NewID("x", 4242).String(); got != "x.4242" {
		t.Errorf("an unknown type prints as %q", got)
	}
}

func TestSlug(t *testing.T) {
	if got := res.Slug(" Davik's Estate -- Hall_2/../é"); got != "davik_s_estate_hall_2" {
		t.Errorf("got %q", got)
	}
}

func TestFirstSourceWinsThenFirstType(t *testing.T) {
	set := func(origin string, types ...res.Type) *res.Set {
		s := new(res.Set)
		for _, t := range types {
			s.Add(res.Entry{ID: res.NewID("wall", t), Origin: origin})
		}
		return s
	}
	override, pack := set("override", res.TGA), set("pack", res.TGA, res.TPC)
	if got, _ := (res.Chain{override, pack}).Find("WALL", res.TPC, res.TGA); got.Origin != "override" {
		t.Errorf("%s won over an earlier source", got.Origin)
	}
	if got, _ := (res.Chain{(*res.Set)(nil), pack}).Find("wall", res.TPC, res.TGA); got.Type != res.TPC {
		t.Errorf("%s won over the type listed first", got.Type)
	}
}

func TestSection(t *testing.T) {
	path := filepath.Join(t.TempDir(), "archive")
	if err := os.WriteFile(path, []byte("0123456789"), 0o666); err != nil {
		t.Fatal(err)
	}
	var streamed strings.Builder
	section := res.Section{Path: path, Offset: 2, Length: 3}
	content, _ := section.Bytes()
	if _, err := section.WriteTo(&streamed); err != nil || string(content) != "234" || streamed.String() != "234" {
		t.Errorf("read %q, streamed %q, %v", content, streamed.String(), err)
	}
	section.Length = 30
	_, readErr := section.Bytes()
	_, streamErr := section.WriteTo(io.Discard)
	for _, err := range []error{readErr, streamErr} {
		if err == nil || !strings.Contains(err.Error(), path+" is cut off") {
			t.Errorf("a section past the end gives %v", err)
		}
	}
}
