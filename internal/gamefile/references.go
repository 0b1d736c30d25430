package gamefile

import (
	"strings"

	"github.com/kotorkit/kotorkit/internal/format/gff"
	"github.com/kotorkit/kotorkit/res"
)

// SplitTemplate parts "MODULE/NAME", in lower case. A plain name has no module.
func SplitTemplate(template string) (module, name string) {
	if module, name, ok := strings.Cut(template, "/"); ok {
		return res.Fold(module), res.Fold(name)
	}
	return "", res.Fold(template)
}

// A Reference is a field that names another resource.
type Reference struct {
	res.ID
	Label string
	field *gff.Field
}

// Rename makes the field name another resource, or none.
func (r Reference) Rename(name string) { r.field.Value = resRef(name) }

// References returns the fields of a blueprint, a dialogue, an IFO or an ARE that
// name a script, a dialogue, an item, a creature, a sound or a model.
func References(file *gff.File) []Reference { return appendReferences(nil, file.Root, "") }

func appendReferences(found []Reference, s *gff.Struct, parent string) []Reference {
	for i := range s.Fields {
		field := &s.Fields[i]
		switch value := field.Value.(type) {
		case gff.ResRef:
			if t, ok := namedType(parent, field.Label); ok && res.Fold(string(value)) != "" {
				found = append(found, Reference{res.NewID(string(value), t), field.Label, field})
			}
		case *gff.Struct:
			found = appendReferences(found, value, field.Label)
		case gff.List:
			for _, entry := range value {
				found = appendReferences(found, entry, field.Label)
			}
		}
	}
	return found
}

// namedType returns the type of the resource that a ResRef field names.
func namedType(parent, label string) (res.Type, bool) {
	switch label {
	case "InventoryRes", "EquippedRes":
		return res.UTI, true
	case "ResRef":
		return res.UTC, parent == "CreatureList"
	case "Conversation":
		return res.DLG, true
	case "Sound", "VO_ResRef", "AmbientTrack":
		return res.WAV, true
	case "CameraModel", "StuntModel":
		return res.MDL, true
	case "Active", "Active2", "EndConversation", "EndConverAbort":
		return res.NCS, true
	}
	return res.NCS, IsScriptLabel(label)
}

// IsScriptLabel reports whether a ResRef field with this label names the script of an event.
func IsScriptLabel(label string) bool {
	return strings.HasPrefix(strings.TrimPrefix(label, "Mod_"), "On") || strings.HasPrefix(label, "Script")
}

// ScriptLabels returns the labels of the events of a type of blueprint, an IFO or an ARE.
func ScriptLabels(t res.Type, game res.Game) []string {
	var labels []string
	for _, field := range forms()[fileType(t)].new(game).Fields {
		if _, isName := field.Value.(gff.ResRef); isName && IsScriptLabel(field.Label) {
			labels = append(labels, field.Label)
		}
	}
	return labels
}

func fileType(t res.Type) string { return strings.ToUpper(t.String()) }
