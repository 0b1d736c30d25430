package ncs_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/internal/corpus"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
)

func script(code ...string) []byte {
	var body []byte
	for _, instruction := range code {
		body = append(body, instruction...)
	}
	return append(binary.BigEndian.AppendUint32([]byte("NCS V1.0B"), uint32(13+len(body))), body...)
}

var sample = script(
	"\x04\x03\x00\x00\x00\x00", "\x04\x05\x00\x05guard", "\x05\x00\x00\xc8\x02", // GetObjectByTag("guard", 0)
	"\x04\x05\x00\x04card", "\x05\x00\x02\x24\x00", "\x05\x00\x00\x1e\x02", // GetItemPossessedBy(GetFirstPC(), "card")
	"\x04\x05\x00\x03yes", "\x0b\x23", // == "yes"
	"\x0b\x24\x00\x0c",                                          // two vectors compared
	"\x04\x05\x00\x05k_run", "\x05\x00\x00\x08\x03", "\x20\x00", // ExecuteScript("k_run", ...)
)

func TestStringsAndTheirUse(t *testing.T) {
	got, err := ncs.Strings(append(slices.Clone(sample), 0xff, 0xff))
	want := []ncs.String{
		{Text: "guard", Offset: 23, IsTag: true}, {Text: "card", Offset: 37, IsTag: true},
		{Text: "yes", Offset: 55, IsTag: true}, {Text: "k_run", Offset: 68},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v (-want +got):\n%s", err, diff)
	}
}

func TestDamagedScripts(t *testing.T) {
	for name, data := range map[string][]byte{
		"empty": nil, "source": []byte("void main() { return; }"), "unknown opcode": script("\x7f\x00"),
		"cut string": script("\x04\x05\x00\x09ab"), "cut length": script("\x04\x05\x00"), "cut call": script("\x05\x00\x00"),
	} {
		if _, err := ncs.Strings(data); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func FuzzStrings(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		found, _ := ncs.Strings(data)
		for _, s := range found {
			if string(data[s.Offset:s.Offset+len(s.Text)]) != s.Text {
				t.Errorf("%q is not at %d", s.Text, s.Offset)
			}
		}
	})
}

// The module has a merchant whose script makes the same call.
// PyKotor's compiler is no witness here: it pushes the arguments in the opposite order.
func TestOpenStoreIsWhatARealScriptHolds(t *testing.T) {
	const headerAndCallOfMain = 21
	module, ours := corpus.Read(t, corpus.Path(t, "mods", "liv_m99aa.mod")), ncs.OpenStore("suvam01a")
	if !bytes.Contains(module, ours[headerAndCallOfMain:]) {
		t.Errorf("no script in the module holds the code of % x", ours)
	}
}

func TestStartConversationIsARealDoorsScript(t *testing.T) {
	if ours := ncs.StartConversation(); !bytes.Contains(corpus.Read(t, corpus.Path(t, "mods", "danm14aa.mod")), ours) {
		t.Errorf("no script in the module is % x", ours)
	}
}
