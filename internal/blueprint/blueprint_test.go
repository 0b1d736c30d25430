package blueprint_test

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/kotorkit/kotorkit/game"
	"github.com/kotorkit/kotorkit/internal/blueprint"
	"github.com/kotorkit/kotorkit/internal/demo"
	"github.com/kotorkit/kotorkit/internal/demo/demotest"
	"github.com/kotorkit/kotorkit/internal/format/erf"
	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/internal/format/ncs"
	"github.com/kotorkit/kotorkit/internal/format/tlk"
	"github.com/kotorkit/kotorkit/internal/gamefile"
	"github.com/kotorkit/kotorkit/internal/object"
	"github.com/kotorkit/kotorkit/res"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func file(name string, t res.Type, content []byte) res.Entry {
	return res.Entry{ID: res.NewID(name, t), Data: res.Memory(content)}
}

func template(kind gamefile.Kind, name string, fields gamefile.Fields) res.Entry {
	made := gamefile.NewBlueprint(res.K1, kind, name)
	if findings := fields.Apply(tlk.Locale{}, name, made); findings != nil {
		panic(findings)
	}
	t, _ := kind.Type()
	return file(name, t, made.Encode())
}

func holding(items ...string) (list []any) {
	for _, item := range items {
		list = append(list, map[string]any{"InventoryRes": item})
	}
	return list
}

// script looks an object up by a tag, and hands names to ExecuteScript.
func script(name, tag string, names ...string) res.Entry {
	var code []byte
	call := func(text string, routine byte) {
		code = append(append(append(code, 4, 5, 0, byte(len(text))), text...), 5, 0, 0, routine, 2)
	}
	call(tag, 200)
	for _, name := range names {
		call(name, 8)
	}
	return file(name, res.NCS, append(binary.BigEndian.AppendUint32([]byte("NCS V1.0B"), uint32(13+len(code))), code...))
}

func dialogue(name, script, voice string) res.Entry {
	line := &gff.Struct{Fields: []gff.Field{{Label: "Script", Value: gff.ResRef(script)}, {Label: "VO_ResRef", Value: gff.ResRef(voice)}}}
	return file(name, res.DLG, gff.New("DLG", gff.Field{Label: "EntryList", Value: gff.List{line}}).Encode())
}

// story is a guard whose dialogue runs a script that gives a prize. Only the prize depends on worth.
func story(worth int) []res.Entry {
	return []res.Entry{
		template(gamefile.Creature, "guard", gamefile.Fields{"Conversation": "talk", "ScriptSpawn": "k_spawn", "Plot": 1, "ItemList": holding("pass", "coin")}),
		dialogue("talk", "k_give", "line1"), file("line1", res.LIP, []byte("lip")),
		script("k_give", "prize", "prize", "talk", "nothing"), script("k_spawn", "bystander"),
		template(gamefile.Item, "prize", gamefile.Fields{"Cost": worth}),
		template(gamefile.Item, "pass", gamefile.Fields{"Plot": 1, "Tag": "gate_pass"}), template(gamefile.Item, "coin", nil),
		template(gamefile.Creature, "bystander", nil),
		template(gamefile.Placeable, demo.Footlocker, gamefile.Fields{"HP": 99}),
	}
}

// gameWithStories returns the demo game with the modules "one" and "two".
func gameWithStories(t *testing.T) *game.Installation {
	inst := demotest.Game(t, res.K1)
	for name, entries := range map[string][]res.Entry{"one": story(1), "two": story(2)} {
		out := must(os.Create(filepath.Join(inst.ModulesDir(), name+".mod")))
		if err := erf.Write(out, erf.MOD, entries); err != nil || out.Close() != nil {
			t.Fatal(err)
		}
	}
	return must(game.Open(inst.Dir))
}

type compiled struct {
	blueprint.Result
	source res.Source
}

func compile(inst *game.Installation, project []res.Entry, objects ...object.Object) compiled {
	placed := make([]blueprint.Placed, len(objects))
	for i, o := range objects {
		placed[i] = blueprint.Placed{Object: o, ResRef: fmt.Sprint("own_", i)}
	}
	files := res.NewSet(project)
	result := blueprint.NewFinder(inst, files).Compile(res.K1, placed)
	return compiled{result, res.Chain{files, result.Files, inst}}
}

func (c compiled) find(name string, t res.Type) res.Entry {
	entry, ok := c.source.Find(name, t)
	if !ok {
		panic(fmt.Sprintf("no %s among %v; findings: %v", res.NewID(name, t), c.names(), c.Findings))
	}
	return entry
}

func (c compiled) read(name string, t res.Type) *gff.Struct {
	return must(gamefile.Read(c.find(name, t))).Root
}

func (c compiled) blueprint(i int) *gff.Struct {
	id, _ := c.Entries[i].Template()
	return c.read(id.Name, id.Type)
}

func (c compiled) names() (names []string) {
	for _, entry := range c.Files.Entries() {
		names = append(names, entry.String())
	}
	slices.Sort(names)
	return names
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func creature(template string) object.Object {
	return object.Object{Kind: gamefile.Creature, Template: template}
}

func TestBorrowing(t *testing.T) {
	inst := gameWithStories(t)
	t.Run("brings all that is named, and no more", func(t *testing.T) {
		same(t, "files", compile(inst, nil, creature("One/Guard")).names(),
			[]string{"coin.uti", "guard.utc", "k_give.ncs", "k_spawn.ncs", "line1.lip", "pass.uti", "prize.uti", "talk.dlg"})
	})
	t.Run("keeps apart what differs only deep down", func(t *testing.T) {
		c := compile(inst, nil, creature("one/guard"), creature("two/guard"))
		for i := range 2 {
			talk := c.blueprint(i).ResRef("Conversation")
			give := c.find(c.read(talk, res.DLG).List("EntryList")[0].ResRef("Script"), res.NCS)
			named := must(ncs.Strings(must(give.Bytes())))
			same(t, "the tag that the script seeks", named[0].Text, "prize")
			same(t, "the prize's worth", c.read(named[1].Text, res.UTI).Dword("Cost"), uint32(i+1))
			same(t, "the prize's tag", c.read(named[1].Text, res.UTI).Text("Tag"), "prize")
			same(t, "the dialogue that the script starts", named[2].Text, talk)
		}
		same(t, "files, of which the equal ones go in once", len(c.names()), 8+4)
	})
	t.Run("hides nothing of the game's", func(t *testing.T) {
		c := compile(inst, nil, object.Object{Kind: gamefile.Placeable, Template: "one/" + demo.Footlocker}, object.Object{Kind: gamefile.Placeable, Template: demo.Footlocker})
		same(t, "hit points", []gff.Value{c.blueprint(0).Value("HP"), c.blueprint(1).Value("HP")}, []gff.Value{gff.Short(99), gff.Short(15)})
	})
	t.Run("gives way to the project's blueprint, and yields to an edited copy", func(t *testing.T) {
		mine := template(gamefile.Creature, "guard", gamefile.Fields{"Tag": "mine"})
		c := compile(inst, []res.Entry{mine}, creature("one/guard"), creature("guard"))
		same(t, "tags", []string{c.blueprint(0).Text("Tag"), c.blueprint(1).Text("Tag")}, []string{"guard", "mine"})
		same(t, "the edited tag", compile(inst, []res.Entry{mine}, creature("one/guard")).blueprint(0).Text("Tag"), "mine")
	})
	t.Run("without the story", func(t *testing.T) {
		guard := creature("one/guard")
		guard.Story = new(false)
		c := compile(inst, nil, guard)
		same(t, "files", c.names(), []string{"coin.uti", "own_0.utc"})
		root := c.blueprint(0)
		same(t, "fields", []any{root.ResRef("Conversation"), root.ResRef("ScriptSpawn"), root.Byte("Plot")}, []any{"", "k_def_spawn01", 0})
	})
	t.Run("keys", func(t *testing.T) {
		door := func(key string) object.Object {
			return object.Object{Kind: gamefile.Door, Template: "sw_door_demo1", Key: key}
		}
		c := compile(inst, nil, door("pass"), creature("one/guard"), door("vault_key"), door("two/pass"), door(demo.Medpac))
		var tags []string
		for _, i := range []int{0, 2, 3, 4} {
			tags = append(tags, c.blueprint(i).Text("KeyName"))
		}
		same(t, "the locks' tags", tags, []string{"gate_pass", "vault_key", "gate_pass", demo.Medpac})
		same(t, "the new key's name", gamefile.Texts(tlk.Locale{}, c.read("vault_key", res.UTI).LocString("LocalizedName"))[0], "Vault Key")
		same(t, "a medpac made anew", slices.Contains(c.names(), demo.Medpac+".uti"), false)
	})
	t.Run("what is nowhere", func(t *testing.T) {
		for template, remedy := range map[string]string{"one/guardd": "guard", "three/guard": ""} {
			c := compile(inst, nil, creature(template), creature(demo.Trader))
			if c.Findings.Err() == nil || c.Findings[0].At == nil || c.Findings[0].Target.Key != "template" || c.Entries[1].Struct == nil {
				t.Errorf("%s: got %+v", template, c.Findings)
			} else if !strings.Contains(c.Findings[0].Remedy, remedy) {
				t.Errorf("%s: the remedy is %q", template, c.Findings[0].Remedy)
			}
		}
	})
}

func TestAConversationGetsTheScriptThatStartsIt(t *testing.T) {
	panel := object.Object{Kind: gamefile.Placeable, Template: demo.Footlocker, Conversation: "talk"}
	scripted := panel
	scripted.Fields = gamefile.Fields{"OnUsed": "mine"}
	door := object.Object{Kind: gamefile.Door, Template: "sw_door_demo1", Conversation: "talk"}
	c := compile(demotest.Game(t, res.K1), nil, panel, door, scripted, object.Object{Kind: gamefile.Creature, Template: demo.Trader, Conversation: "talk"})
	for i, event := range []string{"OnUsed", "OnFailToOpen"} {
		same(t, event, must(c.find(c.blueprint(i).ResRef(event), res.NCS).Bytes()), ncs.StartConversation())
	}
	same(t, "a script of one's own", c.blueprint(2).ResRef("OnUsed"), "mine")
	same(t, "files", c.names(), []string{"own_0.ncs", "own_0.utp", "own_1.ncs", "own_1.utd", "own_2.utp", "own_3.utc"})
}

func TestAWaypointsEntryHasWhatItsTemplateSays(t *testing.T) {
	project := []res.Entry{template(gamefile.Waypoint, "camp", gamefile.Fields{"Tag": "wp_camp", "HasMapNote": 1, "MapNoteEnabled": 1, "MapNote": 77})}
	camp := object.Object{Kind: gamefile.Waypoint, Template: "camp"}
	own, exact, misspelt := camp, camp, camp
	own.Tag, own.Fields, exact.Exact, misspelt.Template = "mine", gamefile.Fields{"HasMapNote": 0}, true, "kamp"
	c := compile(demotest.Game(t, res.K1), project, camp, own, exact, misspelt)
	var got []string
	for _, entry := range c.Entries {
		note, shown := entry.MapNote()
		got = append(got, fmt.Sprint(entry.Tag(), " ", note.StrRef, " ", shown))
	}
	same(t, "entries", got, []string{"wp_camp 77 true", "mine 77 false", " -1 false", " -1 false"})
	if len(c.Findings) != 1 || c.Findings.Err() != nil {
		t.Errorf("got %v, want a warning for the misspelt one", c.Findings)
	}
}
