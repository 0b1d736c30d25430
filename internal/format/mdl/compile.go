package mdl

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/kotorkit/kotorkit/geom"
	"github.com/kotorkit/kotorkit/res"
)

// Compile returns the binary form of a text (ASCII) model. It is for rooms,
// doors and placeables, and refuses skins and blades. Dangly meshes stand still,
// Bezier keys become linear, and tangents and animation events are left out.
func Compile(source []byte, game res.Game) (*Model, error) {
	if err := checkGame(game); err != nil {
		return nil, err
	}
	t, err := parseText(source)
	if err != nil {
		return nil, err
	}
	spec := &Spec{Name: t.name, Game: game, Class: textClasses[strings.ToLower(t.word("classification"))]}
	parts := t.parts()
	for _, a := range t.animations {
		spec.Animations = append(spec.Animations, a.spec(parts))
	}
	if err := cmp.Or(t.err, spec.check()); err != nil {
		return nil, err
	}
	w := &writer{spec: spec, signatures: &signaturesOf[game]}
	w.model(parts.root)
	if t.err != nil {
		return nil, t.err
	}
	return Decode(w.files())
}

// IsText reports whether a file that starts with these bytes is a text model.
// The first 8 KB are enough.
func IsText(start []byte) bool {
	_, err := identify(start)
	return errors.Is(err, ErrText)
}

var textClasses = map[string]Class{"effect": ClassEffect, "effects": ClassEffect, "tile": 2, "character": 4, "door": ClassDoor, "placeable": ClassPlaceable}

// textParts are a text model's nodes as a tree.
type textParts struct {
	root   *part
	byName map[string]*part // in lower case; of several, the last
}

func (t *textModel) parts() textParts {
	parts := textParts{&part{name: t.name, kind: KindDummy, orientation: mgl64.QuatIdent()}, map[string]*part{}}
	parts.byName[strings.ToLower(t.nodes[0].name)] = parts.root
	for _, n := range t.nodes[1:] {
		parentName := strings.ToLower(n.word("parent"))
		parent := parts.byName[parentName]
		if parentName == "null" || parentName == "" {
			parent = parts.root
		}
		if parent == nil {
			t.failf(n.line, "the parent %q of node %q is not above it in the file", n.word("parent"), n.name)
			break
		}
		p := n.part()
		p.name, _, _ = strings.Cut(n.name, "__dpl") // as MDLEdit tells equal names apart
		p.position = n.vector("position", geom.Vec3{})
		p.orientation = axisAngle(n.numbers("orientation", 0, 0, 0, 0))
		parts.byName[strings.ToLower(n.name)] = parent.adopt(p)
	}
	return parts
}

func axisAngle(v []float64) mgl64.Quat {
	if axis := geom.Unit(geom.Vec3(v)); axis != (geom.Vec3{}) {
		return mgl64.QuatRotate(v[3], axis)
	}
	return mgl64.QuatIdent()
}

func (n *textBlock) part() *part {
	var p *part
	switch n.kind {
	case "dummy", "camera", "patch":
		p = &part{kind: KindDummy}
	case "trimesh", "danglymesh":
		p = n.mesh(KindMesh)
	case "aabb":
		p = n.mesh(KindCollision)
	case "light":
		p = &part{kind: KindLight, write: n.writeLight}
	case "emitter":
		p = &part{kind: KindEmitter, write: n.writeEmitter}
	case "reference":
		p = ReferenceSpec{Model: n.resource("refmodel")}.part()
	default:
		n.model.failf(n.line, "node %q is a %s, and only the nodes of rooms, doors and placeables are read from text", n.name, n.kind)
		return &part{kind: KindDummy}
	}
	for _, c := range textControllers(p.kind) {
		if len(n.find(c.keyword).words) > 0 {
			p.properties = append(p.properties, fixed(c.what, n.numbers(c.keyword, make([]float64, c.columns)...)...))
		}
	}
	return p
}

// resource returns the ResRef that a statement names, or "".
func (n *textBlock) resource(keywords ...string) string {
	name := n.word(keywords...)
	if err := checkName(name, nameSize); err != nil {
		n.model.failf(n.find(keywords...).line, "%v", err)
	}
	if resourceName(name) == "" {
		return ""
	}
	return name
}

// A textController is a controller with its keyword.
type textController struct {
	keyword       string
	what, columns int
}

// textControllers returns those that a kind of node has besides its position and orientation.
func textControllers(kind Kind) []textController {
	scale := textController{"scale", controlScale, 1}
	switch kind {
	case KindMesh:
		return []textController{scale, {"alpha", controlMeshAlpha, 1}, {"selfillumcolor", controlMeshGlow, 3}}
	case KindLight:
		return []textController{
			{"color", controlLightColor, 3}, {"radius", controlLightRadius, 1}, {"shadowradius", 96, 1},
			{"verticaldisplacement", 100, 1}, {"multiplier", controlLightMultiplier, 1},
		}
	case KindEmitter:
		return emitterControllers
	}
	return []textController{scale}
}

var emitterControllers = []textController{
	{"alphaend", 80, 1}, {"alphastart", 84, 1}, {"birthrate", 88, 1}, {"bounce_co", 92, 1}, {"combinetime", 96, 1},
	{"drag", 100, 1}, {"fps", 104, 1}, {"frameend", 108, 1}, {"framestart", 112, 1}, {"grav", 116, 1}, {"lifeexp", 120, 1},
	{"mass", 124, 1}, {"p2p_bezier2", 128, 1}, {"p2p_bezier3", 132, 1}, {"particlerot", 136, 1}, {"randvel", 140, 1},
	{"sizestart", 144, 1}, {"sizeend", 148, 1}, {"sizestart_y", 152, 1}, {"sizeend_y", 156, 1}, {"spread", 160, 1},
	{"threshold", 164, 1}, {"velocity", 168, 1}, {"xsize", 172, 1}, {"ysize", 176, 1}, {"blurlength", 180, 1},
	{"lightningdelay", 184, 1}, {"lightningradius", 188, 1}, {"lightningscale", 192, 1}, {"lightningsubdiv", 196, 1},
	{"lightningzigzag", 200, 1}, {"alphamid", 216, 1}, {"percentstart", 220, 1}, {"percentmid", 224, 1}, {"percentend", 228, 1},
	{"sizemid", 232, 1}, {"sizemid_y", 236, 1}, {"m_frandombirthrate", 240, 1}, {"targetsize", 252, 1}, {"numcontrolpts", 256, 1},
	{"controlptradius", 260, 1}, {"controlptdelay", 264, 1}, {"tangentspread", 268, 1}, {"tangentlength", 272, 1},
	{"colormid", 284, 3}, {"colorend", 380, 3}, {"colorstart", 392, 3},
}

// A textField is a number in a node's header, with its keyword and its place.
type textField struct {
	keyword string
	at      int
}

func (n *textBlock) setFloats(b block, fields ...textField) {
	for _, f := range fields {
		b.setFloat(f.at, n.number(f.keyword, 0))
	}
}

func (n *textBlock) setInts(b block, fields ...textField) {
	for _, f := range fields {
		b.setInt(f.at, int(n.number(f.keyword, 0)))
	}
}

func (n *textBlock) setFlags(b block, fields ...textField) {
	for _, f := range fields {
		b.setFlag(f.at, n.flag(f.keyword))
	}
}

func (n *textBlock) writeLight(w *writer) {
	const flareSizes, flarePositions, flareColors, priority = 16, 28, 40, 64
	at := w.reserve(lightSize)
	n.setFloats(w.body[at:], textField{"flareradius", 0})
	w.body.setInt(at+priority, int(n.number("lightpriority", 3)))
	n.setInts(w.body[at:], textField{"ambientonly", 68}, textField{"ndynamictype", 72}, textField{"affectdynamic", 76},
		textField{"shadow", 80}, textField{"flare", 84}, textField{"fadinglight", 88})
	names := n.find("texturenames").words
	if len(names) < 2 {
		return
	}
	names = names[1:] // after their count
	for _, list := range []struct {
		textField
		columns int
	}{{textField{"flaresizes", flareSizes}, 1}, {textField{"flarepositions", flarePositions}, 1}, {textField{"flarecolorshifts", flareColors}, 3}} {
		rows := n.list(list.columns, list.keyword)
		first := w.array(at+list.at, len(names), 4*list.columns)
		for i, row := range rows[:min(len(rows), len(names))] {
			for k, value := range row[:list.columns] {
				w.body.setFloat(first+4*(i*list.columns+k), value)
			}
		}
	}
	table := w.array(at+lightFlareNames, len(names), 4)
	for i, name := range names {
		w.body.setInt(table+4*i, len(w.body))
		w.body = append(append(w.body, name...), 0)
	}
}

func (n *textBlock) writeEmitter(w *writer) {
	const renderOrder, depthTexture, flagBits = 184, 187, 220
	at := w.reserve(emitterSize)
	b := w.body[at:]
	n.setFloats(b, textField{"deadspace", 0}, textField{"blastradius", 4}, textField{"blastlength", 8}, textField{"controlptsmoothing", 16})
	n.setInts(b, textField{"numbranches", 12}, textField{"xgrid", 20}, textField{"ygrid", 24}, textField{"spawntype", 28},
		textField{"twosidedtex", 176}, textField{"loop", 180})
	n.setFlags(b, textField{"m_bframeblending", 186})
	b.setU16(renderOrder, int(n.number("renderorder", 0)))
	for _, f := range []textField{{"update", 32}, {"render", 64}, {"blend", 96}, {"texture", emitterTexture}, {"m_sdepthtexturename", depthTexture}} {
		b.setName(f.at, nameSize, cmp.Or(n.resource(f.keyword), noName))
	}
	b.setName(emitterChunk, emitterChunkSize, n.resource("chunkname"))
	flags := 0
	for bit, keyword := range []string{
		"p2p", "p2p_sel", "affectedbywind", "m_istinted", "bounce", "random", "inherit", "inheritvel", "inherit_local", "splat", "inherit_part", "depth_texture",
	} {
		if n.flag(keyword) {
			flags |= 1 << bit
		}
	}
	b.setInt(flagBits, flags)
}

func (a *textAnimation) spec(parts textParts) AnimationSpec {
	spec := AnimationSpec{Name: a.name, Length: a.number("length", 0), keyed: map[*part][]property{}}
	for _, n := range a.nodes {
		p := parts.byName[strings.ToLower(n.name)]
		if p == nil || p == parts.root {
			continue
		}
		floats := 0
		for _, c := range slices.Concat([]textController{{"position", controlPosition, 3}, {"orientation", controlOrientation, 4}}, textControllers(p.kind)) {
			if track := n.track(c, p); track.times != nil {
				spec.keyed[p], floats = append(spec.keyed[p], track), floats+len(track.times)+len(track.values)
			}
		}
		if floats > math.MaxUint16 {
			a.model.failf(n.line, "node %q has more keys than a model can hold", n.name)
		}
	}
	return spec
}

// track returns the keys of one controller of an animation's node, which moves p.
func (n *textBlock) track(c textController, p *part) property {
	rows := n.list(1+c.columns, c.keyword+"key", c.keyword+"bezierkey")
	if rows == nil && len(n.find(c.keyword).words) > 0 {
		rows = [][]float64{append([]float64{0}, n.numbers(c.keyword, make([]float64, c.columns)...)...)}
	}
	track := property{what: c.what}
	for _, row := range rows {
		values := row[1:][:c.columns]
		switch c.what {
		case controlPosition: // text has the place, and the engine adds a key to the place at rest
			values = new(geom.Vec3(values).Sub(p.position))[:]
		case controlOrientation:
			q := axisAngle(values)
			values = []float64{q.V[0], q.V[1], q.V[2], q.W}
		}
		track.times, track.values = append(track.times, row[0]), append(track.values, values...)
	}
	return track
}
