package gamefile

import (
	"slices"
	"sync"

	"github.com/kotorkit/kotorkit/internal/format/gff"
)

// forms has the form of each type of file. Types and starting values are those
// of the games' own modules.
var forms = sync.OnceValue(func() map[string]*form {
	return map[string]*form{
		"IFO": ifoForm(), "ARE": areForm(), "GIT": gitForm(), "PTH": pthForm(),
		"UTD": utdForm(), "UTP": utpForm(), "UTW": utwForm(), "UTT": uttForm(),
		"UTC": utcForm(), "UTE": uteForm(), "UTI": utiForm(), "UTM": utmForm(), "UTS": utsForm(),
	}
})

func ifoForm() *form {
	return &form{
		fields: slices.Concat(
			each(gff.Void(make([]byte, 16)), "Mod_ID"),
			each(gff.Int(2), "Mod_Creator_ID"),
			each(gff.Dword(3), "Mod_Version"),
			each(gff.Word(0), "Expansion_Pack"),
			each(gff.String("MODULE"), "Mod_Tag"),
			each(gff.String(""), "Mod_VO_ID", "Mod_Hak"),
			each(noText, "Mod_Name", "Mod_Description"),
			each(gff.Byte(0), "Mod_IsSaveGame"),
			each(noName, "Mod_Entry_Area"),
			each(gff.Float(0), "Mod_Entry_X", "Mod_Entry_Y", "Mod_Entry_Z", "Mod_Entry_Dir_X"),
			each(gff.Float(1), "Mod_Entry_Dir_Y"),
			each(gff.Byte(6), "Mod_DawnHour", "Mod_StartMonth"),
			each(gff.Byte(18), "Mod_DuskHour"),
			each(gff.Byte(2), "Mod_MinPerHour"),
			each(gff.Byte(1), "Mod_StartDay"),
			each(gff.Byte(13), "Mod_StartHour"),
			each(gff.Dword(1372), "Mod_StartYear"),
			each(gff.Byte(10), "Mod_XPScale"),
			each(noName, "Mod_OnHeartbeat", "Mod_OnModLoad", "Mod_OnModStart", "Mod_OnClientEntr", "Mod_OnClientLeav",
				"Mod_OnActvtItem", "Mod_OnAcquirItem", "Mod_OnUsrDefined", "Mod_OnUnAqreItem", "Mod_OnPlrDeath",
				"Mod_OnPlrDying", "Mod_OnPlrLvlUp", "Mod_OnSpawnBtnDn", "Mod_OnPlrRest", "Mod_StartMovie"),
			each(noList, "Mod_Expan_List", "Mod_CutSceneList", "Mod_GVar_List", "Mod_Area_list"),
		),
		inner: []innerForm{{"Mod_Area_list", &form{id: 6, fields: each(noName, "Area_Name")}}},
	}
}

func areForm() *form {
	minimap := &form{id: 14, fields: slices.Concat(
		each(gff.Int(0), "MapResX", "NorthAxis"),
		each(gff.Float(0), "WorldPt1X", "WorldPt1Y", "WorldPt2X", "WorldPt2Y", "MapPt1X", "MapPt1Y", "MapPt2X", "MapPt2Y"),
		each(gff.Int(1), "MapZoom"),
	)}
	room := &form{
		fields: slices.Concat(each(gff.String(""), "RoomName"), each(gff.Int(0), "EnvAudio"), each(gff.Float(1), "AmbientScale")),
		k2:     slices.Concat(each(gff.Int(0), "ForceRating"), each(gff.Byte(0), "DisableWeather")),
	}
	return &form{
		fields: slices.Concat(
			each(gff.Int(0), "ID", "Creator_ID"),
			each(gff.Dword(1), "Version", "Flags"), // bit 0 of the flags: indoors
			each(gff.String(""), "Tag", "Comments"),
			each(noText, "Name"),
			each((*gff.Struct)(nil), "Map"),
			each(gff.Int(0), "ModSpotCheck", "ModListenCheck", "CameraStyle", "ChanceRain", "ChanceSnow", "ChanceLightning", "WindPower"),
			each(gff.Float(0.2), "AlphaTest"),
			each(noName, "DefaultEnvMap", "Grass_TexName"),
			each(gff.Float(0), "Grass_Density", "Grass_QuadSize"),
			each(gff.Float(0.25), "Grass_Prob_LL", "Grass_Prob_LR", "Grass_Prob_UL", "Grass_Prob_UR"),
			each(gff.Dword(0), "Grass_Ambient", "Grass_Diffuse", "DynAmbientColor", "SunAmbientColor", "SunDiffuseColor",
				"SunFogColor", "MoonAmbientColor", "MoonDiffuseColor", "MoonFogColor", "StealthXPLoss", "StealthXPMax"),
			each(gff.Float(99), "SunFogNear", "MoonFogNear"),
			each(gff.Float(100), "SunFogFar", "MoonFogFar"),
			each(gff.Byte(0), "SunFogOn", "MoonFogOn", "SunShadows", "MoonShadows", "IsNight", "LightingScheme",
				"DayNightCycle", "NoRest", "NoHangBack", "PlayerOnly", "Unescapable", "StealthXPEnabled"),
			each(gff.Byte(205), "ShadowOpacity"),
			each(gff.Byte(3), "PlayerVsPlayer"),
			each(gff.Word(0), "LoadScreenID"),
			each(noName, "OnEnter", "OnExit", "OnHeartbeat", "OnUserDefined"),
			each(noList, "Expansion_List", "Rooms"),
		),
		k2: slices.Concat(
			each(gff.Dword(0), "Grass_Emissive"),
			each(gff.Byte(0), "DisableTransit"),
			each(gff.Int(0), "DirtyARGBOne", "DirtySizeOne", "DirtyFormulaOne", "DirtyFuncOne",
				"DirtyARGBTwo", "DirtySizeTwo", "DirtyFormulaTwo", "DirtyFuncTwo",
				"DirtyARGBThree", "DirtySizeThree", "DirtyFormulaThre", "DirtyFuncThree"),
		),
		inner: []innerForm{{"Map", minimap}, {"Rooms", room}},
	}
}

func gitForm() *form {
	git := &form{
		fields: slices.Concat(each(gff.Byte(1), "UseTemplates"), each((*gff.Struct)(nil), "AreaProperties")),
		inner: []innerForm{{"AreaProperties", &form{id: 100, fields: each(gff.Int(0),
			"AmbientSndDay", "AmbientSndNight", "AmbientSndDayVol", "AmbientSndNitVol", "EnvAudio",
			"MusicBattle", "MusicDay", "MusicNight", "MusicDelay")}}},
	}
	entries := objectForms()
	for _, kind := range ListedKinds() {
		entry := entries[kind]
		entry.id = kind.StructID()
		git.fields = append(git.fields, each(noList, kind.List())...)
		git.inner = append(git.inner, innerForm{kind.List(), &entry})
	}
	return git
}

// objectForms has the form of each [Kind].
func objectForms() map[Kind]form {
	var (
		template = each(noName, "TemplateResRef")
		tag      = each(gff.String(""), "Tag")
		position = each(gff.Float(0), "XPosition", "YPosition", "ZPosition")
		facing   = each(gff.Float(0), "XOrientation", "YOrientation")
		xyz      = each(gff.Float(0), "X", "Y", "Z")
		bearing  = each(gff.Float(0), "Bearing")
		tweak    = slices.Concat(each(gff.Byte(0), "UseTweakColor"), each(gff.Dword(0xFFFFFF), "TweakColor"))
		link     = slices.Concat(each(noName, "LinkedToModule"), each(gff.String(""), "LinkedTo"),
			each(gff.Byte(0), "LinkedToFlags"), each(noText, "TransitionDestin"))
	)
	return map[Kind]form{
		Creature:  {fields: slices.Concat(template, position, facing)},
		Door:      {fields: slices.Concat(template, tag, link, xyz, bearing), k2: tweak},
		Item:      {fields: slices.Concat(template, position, facing)},
		Placeable: {fields: slices.Concat(template, xyz, bearing), k2: tweak},
		Sound:     {fields: slices.Concat(template, each(gff.Dword(0), "GeneratedType"), position)},
		Store:     {fields: slices.Concat(each(noName, "ResRef"), position, facing)},
		Waypoint:  {fields: slices.Concat(waypointFields(), position, facing)},
		Trigger: {
			fields: slices.Concat(template, position, facing, each(gff.Float(0), "ZOrientation"), each(noList, "Geometry")),
			rare:   slices.Concat(tag, link),
			inner:  []innerForm{{"Geometry", &form{id: 3, fields: each(gff.Float(0), "PointX", "PointY", "PointZ")}}},
		},
		Encounter: {
			fields: slices.Concat(template, position, each(noList, "Geometry", "SpawnPointList")),
			inner: []innerForm{
				{"Geometry", &form{id: 1, fields: xyz}},
				{"SpawnPointList", &form{id: 2, fields: slices.Concat(xyz, each(gff.Float(0), "Orientation"))}},
			},
		},
		Camera: {fields: slices.Concat(
			each(gff.Int(0), "CameraID"),
			each(gff.Vector{}, "Position"),
			each(gff.Orientation{1, 0, 0, 0}, "Orientation"),
			each(gff.Float(0), "Pitch", "Height", "MicRange"),
			each(gff.Float(55), "FieldOfView"),
		)},
	}
}

func pthForm() *form {
	return &form{
		fields: each(noList, "Path_Points", "Path_Conections"),
		inner: []innerForm{
			{"Path_Points", &form{id: 2, fields: slices.Concat(each(gff.Dword(0), "Conections", "First_Conection"), each(gff.Float(0), "X", "Y"))}},
			{"Path_Conections", &form{id: 3, fields: each(gff.Dword(0), "Destination")}},
		},
	}
}
