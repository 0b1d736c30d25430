package mdl

import (
	"slices"
	"strings"

	"github.com/kotorkit/kotorkit/res"
)

// movingSuffix follows the model's name in the name of the dummy below which a
// room's parts may move.
const movingSuffix = "a"

func (e *edit) planName(name string) error {
	if name == "" {
		return nil
	}
	if err := checkName(name, nameSize-len(movingSuffix)); err != nil {
		return err
	}
	e.name = name
	m := e.from
	root := &m.Nodes[0]
	e.replaceName(m.nameAt(root.nameIndex), name)
	if dummy := m.movingDummy(); dummy != nil && m.nameAt(dummy.nameIndex) != m.nameAt(root.nameIndex) {
		e.replaceName(m.nameAt(dummy.nameIndex), name+movingSuffix)
	}
	return nil
}

// replaceName replaces a name that is packed among others.
func (e *edit) replaceName(at int, name string) {
	e.splices.add(at, slices.Index(e.from.body[at:], 0)+1, []byte(name+"\x00"))
}

// movingDummy returns the node below which parts may move, if there is one.
// Published kits were renamed by halves: there it still has the name of the
// retail room, which only the start of an animation remembers.
func (m *Model) movingDummy() *Node {
	owners := []string{m.Name, m.Nodes[0].Name}
	if len(m.Animations) > 0 {
		owners = append(owners, m.Animations[0].Start)
	}
	for _, owner := range owners {
		if n := m.nodeNamed(owner + movingSuffix); n != nil && n.Kind == KindDummy && n.Parent == 0 {
			return n
		}
	}
	return nil
}

func (m *Model) nodeNamed(name string) *Node {
	for i := range m.Nodes {
		if n := &m.Nodes[i]; len(n.Name) == len(name) && strings.EqualFold(n.Name, name) {
			return n
		}
	}
	return nil
}

func (e *edit) applyName(out block) {
	if e.name == "" {
		return
	}
	m := e.from
	out.setName(headerName, nameSize, e.name)
	dummy := m.movingDummy()
	for _, a := range m.Animations {
		at := e.splices.moved(a.at + animationStart)
		switch start := m.nodeNamed(a.Start); {
		case start == nil || start.Parent < 0:
			out.setName(at, nameSize, e.name)
		case start == dummy:
			out.setName(at, nameSize, e.name+movingSuffix)
		}
	}
}

// A renaming is an old name. A texture and a model may share one.
type renaming struct {
	name    string
	isModel bool
}

func (s *slot) renaming() renaming { return renaming{s.Name, s.Role == roleModel} }

func (e *edit) planSlots(c Changes) error {
	if c.Textures == nil && c.References == nil {
		return nil
	}
	e.renamed = map[renaming]string{}
	for i := range e.from.slots {
		s := &e.from.slots[i]
		name, asked := e.renamed[s.renaming()]
		if !asked {
			name = c.newName(s)
			e.renamed[s.renaming()] = name
		}
		// An emitter's chunk has 16 bytes, which a name may fill without a NUL.
		if err := checkName(name, res.MaxNameLength+1); err != nil {
			return err
		}
		if name != "" && s.size == 0 {
			e.replaceName(s.at, name)
		}
	}
	return nil
}

// newName returns the name for a slot, or "" if it keeps its own.
func (c *Changes) newName(s *slot) string {
	rename := c.Textures
	if s.Role == roleModel {
		rename = c.References
	}
	if rename == nil {
		return ""
	}
	if name := rename(s.Name); name != s.Name {
		return name
	}
	return ""
}

func (e *edit) applySlots(out block) {
	for i := range e.from.slots {
		s := &e.from.slots[i]
		if name := e.renamed[s.renaming()]; name != "" && s.size > 0 {
			out.setName(e.splices.moved(s.at), s.size, name)
		}
	}
}
