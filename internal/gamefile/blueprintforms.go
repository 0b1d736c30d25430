package gamefile

import (
	"slices"

	"github.com/kotorkit/kotorkit/internal/format/gff"
)

// blueprintFields are those that doors, placeables and triggers share.
func blueprintFields() []gff.Field {
	return slices.Concat(
		each(noName, "TemplateResRef", "OnDisarm", "OnTrapTriggered"),
		each(gff.String(""), "Tag", "KeyName", "Comment"),
		each(gff.Dword(1), "Faction"),
		each(gff.Word(0), "PortraitId"),
		each(gff.Byte(0), "AutoRemoveKey", "TrapDetectDC", "TrapFlag", "TrapType", "PaletteID"),
		each(gff.Byte(1), "TrapDetectable", "TrapDisarmable", "TrapOneShot"),
		each(gff.Byte(28), "DisarmDC"),
	)
}

// lockableForm is what doors and placeables share.
func lockableForm(fields, k2 []gff.Field) *form {
	return &form{
		fields: slices.Concat(
			blueprintFields(),
			each(noText, "LocName", "Description"),
			each(gff.Dword(0), "Appearance"),
			each(gff.Byte(0), "Static", "Plot", "Min1HP", "Locked", "Lockable", "KeyRequired", "CloseLockDC", "AnimationState", "Ref", "Will"),
			each(gff.Byte(1), "Interruptable"),
			each(gff.Byte(5), "Hardness"),
			each(gff.Byte(28), "OpenLockDC", "Fort"),
			each(noName, "Conversation", "OnClosed", "OnDamaged", "OnDeath", "OnHeartbeat", "OnLock", "OnMeleeAttacked",
				"OnOpen", "OnSpellCastAt", "OnUnlock", "OnUserDefined"),
			fields,
		),
		k2: slices.Concat(each(gff.Byte(0), "NotBlastable"), each(gff.Byte(1), "OpenLockDiff"), each(gff.Char(0), "OpenLockDiffMod"), k2),
	}
}

func utdForm() *form {
	return lockableForm(slices.Concat(
		each(gff.Short(20), "HP"),
		each(gff.Short(60), "CurrentHP"),
		each(gff.Word(0), "LoadScreenID"),
		each(gff.Byte(0), "GenericType"),
		each(noName, "OnClick", "OnFailToOpen"),
	), each(gff.Byte(0), "OpenState"))
}

func utpForm() *form {
	utp := lockableForm(slices.Concat(
		each(gff.Short(15), "HP", "CurrentHP"),
		each(gff.Byte(0), "Useable", "HasInventory", "PartyInteract", "BodyBag", "Type"),
		each(noName, "OnEndDialogue", "OnInvDisturbed", "OnUsed"),
		each(noList, "ItemList"),
	), each(noName, "OnFailToOpen"))
	utp.inner = []innerForm{inventoryForm()}
	return utp
}

// waypointFields are in a waypoint's blueprint, and again in its GIT entry.
func waypointFields() []gff.Field {
	return slices.Concat(
		each(noName, "TemplateResRef"),
		each(gff.String(""), "Tag", "LinkedTo"),
		each(gff.Byte(1), "Appearance"),
		each(gff.Byte(0), "HasMapNote", "MapNoteEnabled"),
		each(noText, "LocalizedName", "Description", "MapNote"),
	)
}

func utwForm() *form {
	return &form{fields: slices.Concat(waypointFields(), each(gff.Byte(5), "PaletteID"), each(gff.String(""), "Comment"))}
}

func uttForm() *form {
	return &form{fields: slices.Concat(
		blueprintFields(),
		each(noText, "LocalizedName"),
		each(gff.Int(0), "Type"),
		each(gff.Byte(0), "Cursor"),
		each(gff.Float(0), "HighlightHeight"),
		each(gff.Word(0), "LoadScreenID"),
		each(noName, "OnClick", "ScriptHeartbeat", "ScriptOnEnter", "ScriptOnExit", "ScriptUserDefine"),
	)}
}

// inventoryForm is that of an entry of an ItemList. The flags are a creature's and a store's.
func inventoryForm() innerForm {
	return innerForm{"ItemList", &form{
		numbered: true,
		fields:   slices.Concat(each(noName, "InventoryRes"), each(gff.Word(0), "Repos_PosX", "Repos_Posy")),
		rare:     each(gff.Byte(0), "Dropable", "Infinite"),
	}}
}

// namingFields are those that every blueprint has.
func namingFields(k Kind) []gff.Field {
	return slices.Concat(each(noName, k.TemplateLabel()), each(gff.String(""), "Tag", "Comment"), each(noText, k.NameLabel()))
}

func utcForm() *form {
	spell := slices.Concat(each(gff.Word(0), "Spell"), each(gff.Byte(1), "SpellFlags"))
	return &form{
		fields: slices.Concat(
			namingFields(Creature),
			each(noText, "LastName", "Description"),
			each(gff.String(""), "Deity", "Subrace"),
			each(gff.Word(0), "Appearance_Type", "PortraitId"),
			each(gff.Word(5), "FactionID"),
			each(gff.Word(0xFFFF), "SoundSetFile"),
			each(gff.Byte(0), "BodyBag", "Gender", "IsPC", "LawfulChaotic", "Min1HP", "NaturalAC", "NoPermDeath",
				"NotReorienting", "PaletteID", "PartyInteract", "Plot", "SubraceIndex"),
			each(gff.Byte(1), "BodyVariation", "TextureVar", "Disarmable", "Interruptable"),
			each(gff.Byte(6), "Race"),
			each(gff.Byte(10), "Str", "Dex", "Con", "Int", "Wis", "Cha"),
			each(gff.Byte(11), "PerceptionRange"),
			each(gff.Byte(50), "GoodEvil"),
			each(gff.Float(1), "ChallengeRating"),
			each(gff.Int(0), "Phenotype"),
			each(gff.Int(7), "WalkRate"),
			each(gff.Short(8), "HitPoints", "CurrentHitPoints", "MaxHitPoints"),
			each(gff.Short(0), "ForcePoints", "CurrentForce", "fortbonus", "refbonus", "willbonus"),
			each(noName, "Conversation", "ScriptAttacked", "ScriptDamaged", "ScriptDeath", "ScriptDialogue", "ScriptDisturbed",
				"ScriptEndDialogu", "ScriptEndRound", "ScriptHeartbeat", "ScriptOnBlocked", "ScriptOnNotice", "ScriptRested",
				"ScriptSpawn", "ScriptSpellAt", "ScriptUserDefine"),
			each(noList, "ClassList", "Equip_ItemList", "FeatList", "ItemList", "SkillList", "SpecAbilityList", "TemplateList"),
		),
		k2: slices.Concat(each(gff.Byte(0), "Hologram", "IgnoreCrePath", "MultiplierSet", "WillNotRender"), each(gff.Float(0), "BlindSpot")),
		inner: []innerForm{
			inventoryForm(),
			{"ClassList", &form{
				id:     2,
				fields: slices.Concat(each(gff.Int(0), "Class"), each(gff.Short(1), "ClassLevel"), each(noList, "KnownList0")),
				inner:  []innerForm{{"KnownList0", &form{id: 3, fields: slices.Concat(spell, each(gff.Byte(0), "SpellMetaMagic"))}}},
			}},
			{"Equip_ItemList", &form{fields: each(noName, "EquippedRes"), rare: each(gff.Byte(0), "Dropable")}},
			{"FeatList", &form{id: 1, fields: each(gff.Word(0), "Feat")}},
			{"SkillList", &form{fields: each(gff.Byte(0), "Rank")}},
			{"SpecAbilityList", &form{id: 4, fields: slices.Concat(spell, each(gff.Byte(1), "SpellCasterLevel"))}},
		},
	}
}

func uteForm() *form {
	return &form{
		fields: slices.Concat(
			namingFields(Encounter),
			each(gff.Byte(1), "Active", "PlayerOnly"),
			each(gff.Byte(0), "PaletteID", "Reset"),
			each(gff.Dword(1), "Faction"),
			each(gff.Int(0), "Difficulty", "Respawns"),
			each(gff.Int(1), "SpawnOption", "RecCreatures", "MaxCreatures"),
			each(gff.Int(2), "DifficultyIndex"),
			each(gff.Int(60), "ResetTime"),
			each(noName, "OnEntered", "OnExhausted", "OnExit", "OnHeartbeat", "OnUserDefined"),
			each(noList, "CreatureList"),
		),
		inner: []innerForm{{"CreatureList", &form{
			fields: slices.Concat(each(gff.Int(0), "Appearance"), each(gff.Float(1), "CR"), each(noName, "ResRef"), each(gff.Byte(0), "SingleSpawn")),
			k2:     each(gff.Int(0), "GuaranteedCount"),
		}}},
	}
}

func utiForm() *form {
	const plotItem = 64 // the row of baseitems.2da that the game's keys and passcards have
	return &form{
		fields: slices.Concat(
			namingFields(Item),
			each(noText, "Description", "DescIdentified"),
			each(gff.Int(plotItem), "BaseItem"),
			each(gff.Byte(0), "Charges", "PaletteID", "Plot", "Stolen"),
			each(gff.Byte(1), "Identified", "ModelVariation"),
			each(gff.Dword(0), "AddCost", "Cost"),
			each(gff.Word(1), "StackSize"),
			each(noList, "PropertiesList"),
		),
		rare: each(gff.Byte(1), "BodyVariation", "TextureVar"),
		inner: []innerForm{{"PropertiesList", &form{
			fields: slices.Concat(
				each(gff.Word(0), "PropertyName", "Subtype", "CostValue"),
				each(gff.Byte(0), "CostTable", "Param1Value"),
				each(gff.Byte(0xFF), "Param1"),
				each(gff.Byte(100), "ChanceAppear"),
			),
			rare: each(gff.Byte(0), "UpgradeType"),
		}}},
	}
}

func utmForm() *form {
	return &form{
		fields: slices.Concat(
			namingFields(Store),
			each(gff.Int(100), "MarkUp"),
			each(gff.Int(25), "MarkDown"),
			each(gff.Byte(3), "BuySellFlag"), // it buys and sells
			each(gff.Byte(5), "ID"),
			each(noName, "OnOpenStore"),
			each(noList, "ItemList"),
		),
		inner: []innerForm{inventoryForm()},
	}
}

func utsForm() *form {
	return &form{
		fields: slices.Concat(
			namingFields(Sound),
			each(gff.Byte(1), "Active", "Continuous", "Positional"),
			each(gff.Byte(0), "Looping", "Random", "RandomPosition", "VolumeVrtn", "PaletteID"),
			each(gff.Byte(3), "Times"),
			each(gff.Byte(22), "Priority"),
			each(gff.Byte(maxVolume), "Volume"),
			each(gff.Dword(0), "Hours", "Interval", "IntervalVrtn"),
			each(gff.Float(1.5), "Elevation"),
			each(gff.Float(1), "MinDistance"),
			each(gff.Float(10), "MaxDistance"),
			each(gff.Float(0), "PitchVariation", "RandomRangeX", "RandomRangeY"),
			each(noList, "Sounds"),
		),
		inner: []innerForm{{"Sounds", &form{fields: each(noName, "Sound")}}},
	}
}
