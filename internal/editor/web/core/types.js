// Generated from the Go types of the same names, which say what each field means. Do not edit:
// go test ./internal/editor -run Types -update

/**
 * @typedef {{
 *   "3d/buffers": {input: string[], output: object},
 *   "3d/paths": {input: {scene: number, ask: object}, output: Paths | null},
 *   "3d/pick": {input: {scene: number, ask: PickRequest}, output: Pick | null},
 *   "3d/scene": {input: SceneRequest, output: Scene | null},
 *   "3d/shapes": {input: string[], output: (ShapeHeader | null)[]},
 *   "3d/sight": {input: {scene: number, ask: object}, output: Sight | null},
 *   "3d/stand": {input: {scene: number, ask: StandRequest}, output: Stance | null},
 *   "3d/step": {input: {scene: number, ask: StepRequest}, output: Stance | null},
 *   "3d/textures": {input: string[], output: object},
 *   "3d/walkmesh": {input: {scene: number, ask: WalkmeshRequest}, output: Walkmesh | null},
 *   "accept": {input: number, output: Edited},
 *   "add-kit-folder": {input: PathRequest, output: object},
 *   "add-to-project": {input: Upload, output: object},
 *   "bake": {input: BakeRequest, output: Baked},
 *   "blueprint": {input: TemplateRequest, output: TemplateSummary},
 *   "blueprints": {input: TemplateRequest, output: LibrarySection[]},
 *   "browse": {input: BrowseRequest, output: Listing},
 *   "build": {input: BuildRequest, output: Built},
 *   "catalogue": {input: object, output: Catalogue},
 *   "choose-folder": {input: ChoiceRequest, output: string},
 *   "choose-game": {input: PathRequest, output: object},
 *   "code-page": {input: object, output: number},
 *   "connect": {input: ConnectRequest, output: Proposal[]},
 *   "copy": {input: CopyRequest, output: object},
 *   "copy-texture": {input: CopyTextureRequest, output: Edited},
 *   "cut-places": {input: RoomRequest, output: [Vec3, Vec3][]},
 *   "demo": {input: object, output: string},
 *   "drag": {input: Drag, output: Landing},
 *   "drop-from-project": {input: string[], output: string},
 *   "edit": {input: EditRequest, output: Edited},
 *   "export": {input: ExportRequest, output: Finding[]},
 *   "extract": {input: ModuleRequest, output: Extracted},
 *   "finish": {input: GenerateRequest, output: Proposal[]},
 *   "first-fit": {input: FirstFitRequest, output: DoorwayRef | null},
 *   "fits": {input: FitsRequest, output: Fit[]},
 *   "generate": {input: GenerateRequest, output: Proposal[]},
 *   "import": {input: ModuleRequest, output: Extracted},
 *   "load-screen": {input: Upload, output: Edited},
 *   "make-folder": {input: ChoiceRequest, output: string},
 *   "mend": {input: MendRequest, output: Edited},
 *   "module-plan": {input: string, output: ModulePlan},
 *   "modules": {input: object, output: ModuleList},
 *   "moods": {input: object, output: Mood[]},
 *   "move-into-map": {input: string[], output: Edited},
 *   "object-forms": {input: object, output: Record<string, ObjectForm>},
 *   "open": {input: OpenRequest, output: Edited},
 *   "project": {input: object, output: ProjectView},
 *   "project-images": {input: object, output: string[]},
 *   "redo": {input: object, output: Edited},
 *   "refresh": {input: object, output: Edited},
 *   "reload": {input: object, output: Edited},
 *   "remove-kit-folder": {input: PathRequest, output: object},
 *   "save": {input: SaveRequest, output: Edited},
 *   "save-room": {input: SaveRoomRequest, output: Edited},
 *   "set-code-page": {input: number, output: object},
 *   "shapes": {input: number[], output: (Shape | null)[]},
 *   "textures": {input: string, output: TextureChoice[]},
 *   "try-mend": {input: MendRequest, output: HookView[]},
 *   "undo": {input: object, output: Edited},
 *   "way-back": {input: WayBackRequest, output: PickedWayBack},
 * }} Endpoints
 */

/**
 * @typedef {{
 *   kit: string,
 *   component: string,
 *   placement: Placement,
 *   aside: boolean,
 * }} Add
 */

/**
 * @typedef {{
 *   room: number,
 *   position: Vec3,
 *   facing: number,
 *   drop: boolean,
 *   below: boolean,
 *   kind: string,
 *   object?: Object,
 * }} AddMarker
 */

/**
 * @typedef {{
 *   music?: number,
 *   battle_music?: number,
 *   ambient?: number,
 *   volume?: number,
 * }} Audio
 */

/**
 * @typedef {{
 *   best: boolean,
 * }} BakeRequest
 */

/**
 * @typedef {{
 *   baked: number,
 *   unchanged: number,
 *   lightmaps: number,
 *   bytes: number,
 *   findings: Finding[],
 * }} Baked
 */

/**
 * @typedef {{
 *   resref: string,
 *   name: string,
 * }} BlueprintListing
 */

/** @typedef {[Vec3, Vec3]} Box */

/**
 * @typedef {{
 *   path: string,
 *   extensions: string[],
 * }} BrowseRequest
 */

/**
 * @typedef {{
 *   id: string,
 *   vertices: number,
 * }} BuffersHeader
 */

/**
 * @typedef {{
 *   install: boolean,
 *   force: boolean,
 *   slim: boolean,
 *   compress: boolean,
 *   prefer: string,
 * }} BuildRequest
 */

/**
 * @typedef {{
 *   result: Result | null,
 *   steps: string[],
 *   findings: Finding[],
 *   conflicting: string[],
 * }} Built
 */

/**
 * @typedef {{
 *   music: Choice[],
 *   ambient: Choice[],
 *   modules: string[],
 * }} Catalogue
 */

/**
 * @typedef {{
 *   value: number,
 *   label: string,
 * }} Choice
 */

/**
 * @typedef {{
 *   folder: string,
 *   name: string,
 * }} ChoiceRequest
 */

/** @typedef {[number, number, number]} Color */

/**
 * @typedef {{
 *   kit: string,
 *   component: string,
 * }} ComponentRef
 */

/**
 * @typedef {{
 *   kit: string,
 *   component: string,
 *   name: string,
 *   shape: number,
 *   size: [number, number],
 *   doorways: number,
 *   fault?: string,
 * }} ComponentView
 */

/**
 * @typedef {{
 *   revision: number,
 *   doorways: [DoorwayRef, DoorwayRef],
 *   kits: string[],
 * }} ConnectRequest
 */

/**
 * @typedef {{
 *   id: number,
 * }} CopyObject
 */

/**
 * @typedef {{
 *   revision: number,
 *   rooms: number[],
 * }} CopyRequest
 */

/**
 * @typedef {{
 *   room: number,
 *   texture: string,
 *   wholeMap: boolean,
 * }} CopyTextureRequest
 */

/**
 * @typedef {{
 *   rows: number,
 *   meshes: number,
 *   model_bytes: number,
 *   textures: number,
 *   texture_bytes: number,
 *   retail_rows: number,
 * }} Cost
 */

/**
 * @typedef {{
 *   room: number,
 *   near: Vec3,
 * }} Cut
 */

/**
 * @typedef {{
 *   serial: number,
 *   revision: number,
 *   opening: number,
 *   path: string,
 *   file: string,
 *   folder: string,
 *   dirty: boolean,
 *   undo: string,
 *   redo: string,
 *   recovered: boolean,
 *   watch: FileWatch,
 *   settings: Settings,
 *   look: Look,
 *   layout: LayoutView,
 * }} DocumentView
 */

/**
 * @typedef {{
 *   kit: string,
 *   index: number,
 * }} DoorRef
 */

/**
 * @typedef {{
 *   model: string,
 *   width: number,
 *   height: number,
 * }} DoorView
 */

/**
 * @typedef {{
 *   room: number,
 *   hook: number,
 * }} DoorwayRef
 */

/**
 * @typedef {{
 *   hook: number,
 *   door?: DoorRef,
 *   no_door?: boolean,
 *   locked?: boolean,
 *   template?: string,
 *   tag?: string,
 *   name?: string,
 *   conversation?: string,
 *   difficulty?: number,
 *   key?: string,
 *   trap?: Trap,
 *   fields?: Record<string, any>,
 *   exit?: IndoorExit,
 * }} DoorwaySetting
 */

/**
 * @typedef {{
 *   hook: number,
 *   position: Vec3,
 *   heading: number,
 *   width: number,
 *   joined?: DoorwayRef,
 *   near?: DoorwayRef,
 *   setting: DoorwaySetting,
 *   cut?: boolean,
 * }} DoorwayView
 */

/**
 * @typedef {{
 *   rooms?: number[],
 *   new?: ComponentRef,
 *   step: Vec3,
 *   turn: number,
 *   flipX: boolean,
 *   flipY: boolean,
 *   reach: number,
 *   grid: number,
 *   angle: number,
 *   hidden?: number[],
 * }} Drag
 */

/**
 * @typedef {{
 *   outline: Vec2[],
 * }} Draw
 */

/**
 * @typedef {{
 *   outline: Vec2[],
 *   height: number,
 *   rise: number,
 *   stairs: boolean,
 *   like: string,
 * }} DrawingView
 */

/**
 * @typedef {{
 *   rooms: number[],
 * }} Duplicate
 */

/**
 * @typedef {{
 *   reset?: boolean,
 *   like?: string,
 *   textures?: Record<string, string>,
 *   noTint?: boolean,
 *   tint?: Color,
 *   show?: string[],
 *   hide?: string[],
 *   openFloor?: boolean,
 *   addFloor?: boolean,
 * }} Edit
 */

/**
 * @typedef {{
 *   revision: number,
 *   edit: Request,
 * }} EditRequest
 */

/**
 * @typedef {{
 *   document: DocumentView,
 *   select: Selection | null,
 *   note?: string,
 * }} Edited
 */

/**
 * @typedef {{
 *   name: string,
 *   path: string,
 *   folder: boolean,
 * }} Entry
 */

/**
 * @typedef {{
 *   path: string,
 *   overwrite: boolean,
 *   slim: boolean,
 *   compress: boolean,
 * }} ExportRequest
 */

/**
 * @typedef {{
 *   kit: Summary | null,
 *   findings: Finding[],
 * }} Extracted
 */

/**
 * @typedef {{
 *   disk: string,
 *   elsewhere: boolean,
 * }} FileWatch
 */

/**
 * @typedef {{
 *   id: string,
 *   severity: string,
 *   subject: string,
 *   message: string,
 *   remedy: string,
 *   at?: Vec3,
 *   rooms?: number[],
 *   target?: Target,
 *   fix?: Fix,
 * }} Finding
 */

/**
 * @typedef {{
 *   revision: number,
 *   doorways: DoorwayRef[],
 * }} FirstFitRequest
 */

/**
 * @typedef {{
 *   kit: string,
 *   component: string,
 *   ways: Way[],
 * }} Fit
 */

/**
 * @typedef {{
 *   revision: number,
 *   doorway: DoorwayRef,
 * }} FitsRequest
 */

/**
 * @typedef {{
 *   label: string,
 *   action: string,
 *   value?: string,
 *   other?: Target,
 * }} Fix
 */

/**
 * @typedef {{
 *   color: Color,
 *   near: number,
 *   far: number,
 * }} Fog
 */

/**
 * @typedef {{
 *   rooms: number[],
 *   on: boolean,
 * }} Furnish
 */

/**
 * @typedef {{
 *   revision: number,
 *   kits: string[],
 *   rooms: number,
 *   loops: number,
 *   seed: number,
 *   branching: number | null,
 *   size: number,
 *   replace: boolean,
 *   furnish: boolean,
 *   enemies: string[],
 *   loot: string[],
 *   locks: number,
 * }} GenerateRequest
 */

/**
 * @typedef {{
 *   id: number,
 *   room: number,
 *   position: Vec3,
 *   color: Color,
 *   radius: number,
 * }} HeldLamp
 */

/**
 * @typedef {{
 *   hook: number,
 *   position: Vec3,
 *   heading: number,
 *   width: number,
 *   joined?: DoorwayRef,
 *   near?: DoorwayRef,
 *   setting: DoorwaySetting,
 *   cut?: boolean,
 *   door: number,
 *   astray: boolean,
 * }} HookView
 */

/**
 * @typedef {{
 *   module: string,
 *   waypoint?: string,
 *   label?: string,
 *   way_back?: WayBack,
 * }} IndoorExit
 */

/**
 * @typedef {{
 *   kind: string,
 *   shape: string,
 *   rooms: number[],
 *   hook: number,
 *   object: number,
 *   axes: [number, number, number, number],
 *   origin: Vec3,
 *   box: [Vec3, Vec3],
 *   cut: number,
 * }} Instance
 */

/**
 * @typedef {{
 *   a: DoorwayRef,
 *   b: DoorwayRef,
 * }} Join
 */

/**
 * @typedef {{
 *   path: string,
 *   added: boolean,
 * }} KitFolder
 */

/**
 * @typedef {{
 *   id: string,
 *   name: string,
 *   components: ComponentView[],
 *   doors: DoorView[],
 *   skies: string[],
 * }} KitView
 */

/**
 * @typedef {{
 *   by: Placement,
 *   joint: DoorwayRef | null,
 * }} Landing
 */

/**
 * @typedef {{
 *   rooms: RoomView[],
 *   markers: Marker[],
 * }} LayoutView
 */

/**
 * @typedef {{
 *   module: string,
 *   title: string,
 *   planet: string,
 *   blueprints: BlueprintListing[],
 * }} LibrarySection
 */

/**
 * @typedef {{
 *   kits: KitView[],
 * }} LibraryView
 */

/**
 * @typedef {{
 *   relight?: boolean,
 *   ambient?: Color,
 *   sky?: Color,
 *   sun?: Sun,
 * }} Light
 */

/**
 * @typedef {{
 *   path: string,
 *   parent: string,
 *   entries: Entry[],
 *   places: Entry[],
 * }} Listing
 */

/**
 * @typedef {{
 *   path: string,
 *   game: string,
 *   edition: string,
 * }} Location
 */

/**
 * @typedef {{
 *   textures?: Record<string, string>,
 *   tint?: Color,
 *   hide?: string[],
 *   open_floor?: string[],
 *   add_floor?: boolean,
 * }} Look
 */

/**
 * @typedef {{
 *   id: number,
 *   room: number,
 *   kind: string,
 *   position: Vec3,
 *   facing: number,
 *   object: Object | null,
 * }} Marker
 */

/**
 * @typedef {{
 *   kit: string,
 *   component: string,
 *   shape: number,
 *   name: string,
 *   hooks: WantedHook[] | null,
 * }} MendRequest
 */

/**
 * @typedef {{
 *   position: Vec3,
 *   facing: number,
 *   use: string,
 * }} ModuleDoor
 */

/**
 * @typedef {{
 *   name: string,
 *   title: string,
 *   area: string,
 *   files: string[],
 * }} ModuleInfo
 */

/**
 * @typedef {{
 *   game: string,
 *   modules: ModuleInfo[],
 *   found: Location[],
 * }} ModuleList
 */

/**
 * @typedef {{
 *   outline: number[][],
 *   box: Box,
 *   doors: ModuleDoor[],
 *   waypoints: Waypoint[],
 * }} ModulePlan
 */

/**
 * @typedef {{
 *   module: string,
 *   path: string,
 *   force: boolean,
 *   mode: string,
 *   discard: boolean,
 * }} ModuleRequest
 */

/**
 * @typedef {{
 *   name: string,
 *   tint: Color,
 * }} Mood
 */

/**
 * @typedef {{
 *   id: number,
 *   room: number,
 *   position: Vec3,
 *   facing: number,
 *   drop: boolean,
 *   below: boolean,
 * }} MoveMarker
 */

/**
 * @typedef {{
 *   id?: number,
 *   kind: string,
 *   template?: string,
 *   story?: boolean,
 *   model?: string,
 *   position: Vec3,
 *   facing: number,
 *   on_floor?: boolean,
 *   exact?: boolean,
 *   tag?: string,
 *   name?: string,
 *   conversation?: string,
 *   faction?: number,
 *   store?: string,
 *   inventory?: string[],
 *   locked?: boolean,
 *   difficulty?: number,
 *   key?: string,
 *   trap?: Trap,
 *   exit?: ObjectExit,
 *   note?: string,
 *   outline?: number[][],
 *   creatures?: string[],
 *   spawns?: Spawn[],
 *   number?: number,
 *   pitch?: number,
 *   height?: number,
 *   field_of_view?: number,
 *   color?: Color,
 *   radius?: number,
 *   fields?: Record<string, any>,
 *   git_fields?: Record<string, any>,
 * }} Object
 */

/**
 * @typedef {{
 *   module?: string,
 *   waypoint?: string,
 *   label?: string,
 * }} ObjectExit
 */

/**
 * @typedef {{
 *   keys: string[],
 *   scripts: string[],
 * }} ObjectForm
 */

/**
 * @typedef {{
 *   path: string,
 *   draft: string,
 *   discard: boolean,
 * }} OpenRequest
 */

/**
 * @typedef {{
 *   id: string,
 *   path: string,
 *   name: string,
 *   rooms: number,
 *   changed: string,
 * }} Orphan
 */

/**
 * @typedef {{
 *   indices: number,
 *   texture: string,
 *   lightmap: string,
 *   colour: Vec3,
 *   glow: Vec3,
 *   alpha: number,
 *   leaf: boolean,
 *   middle: Vec3,
 * }} PartHeader
 */

/**
 * @typedef {{
 *   at: Vec2 | null,
 * }} Paste
 */

/**
 * @typedef {{
 *   path: string,
 * }} PathRequest
 */

/**
 * @typedef {{
 *   points: Vec3[],
 *   rooms: number[],
 *   links: [number, number][],
 * }} Paths
 */

/**
 * @typedef {{
 *   instance: number,
 *   point: Vec3,
 *   texture: string,
 *   mesh: string,
 * }} Pick
 */

/**
 * @typedef {{
 *   origin: Vec3,
 *   direction: Vec3,
 *   cutAway: boolean,
 *   hidden: number[],
 * }} PickRequest
 */

/**
 * @typedef {{
 *   wayBack: WayBack,
 *   arrival: Vec3,
 *   reused: boolean,
 * }} PickedWayBack
 */

/**
 * @typedef {{
 *   room: number,
 *   placement: Placement,
 * }} Place
 */

/**
 * @typedef {{
 *   position: Vec3,
 *   rotation: number,
 *   flipX: boolean,
 *   flipY: boolean,
 * }} Placement
 */

/**
 * @typedef {{
 *   finding: Finding,
 *   select: Selection,
 *   fix?: Request,
 * }} Problem
 */

/**
 * @typedef {{
 *   revision: number,
 *   list: Problem[],
 *   complete: boolean,
 * }} Problems
 */

/**
 * @typedef {{
 *   stage: string,
 *   done: number,
 *   total: number,
 * }} Progress
 */

/**
 * @typedef {{
 *   key: string,
 *   name: string,
 *   action: string,
 *   bytes: number,
 *   placed: boolean,
 * }} ProjectItem
 */

/**
 * @typedef {{
 *   folder: string,
 *   files: ProjectItem[],
 *   edits: ProjectItem[],
 *   waiting: string[],
 *   findings: Finding[],
 * }} ProjectView
 */

/**
 * @typedef {{
 *   id: number,
 *   layout: LayoutView,
 *   added: number[],
 *   summary: string,
 *   problems: Problem[],
 * }} Proposal
 */

/**
 * @typedef {{
 *   room: number,
 *   outline?: Vec2[],
 *   height?: number,
 *   rise?: number,
 *   stairs?: boolean,
 *   like?: string,
 * }} Redraw
 */

/**
 * @typedef {{
 *   rooms: number[],
 *   value: boolean | null,
 * }} Relight
 */

/**
 * @typedef {{
 *   rooms: number[],
 * }} Remove
 */

/**
 * @typedef {{
 *   id: number,
 * }} RemoveMarker
 */

/**
 * @typedef {{
 *   add?: Add,
 *   drag?: Drag,
 *   place?: Place,
 *   join?: Join,
 *   remove?: Remove,
 *   duplicate?: Duplicate,
 *   paste?: Paste,
 *   addMarker?: AddMarker,
 *   moveMarker?: MoveMarker,
 *   removeMarker?: RemoveMarker,
 *   copyObject?: CopyObject,
 *   furnish?: Furnish,
 *   object?: SetObject,
 *   draw?: Draw,
 *   redraw?: Redraw,
 *   cut?: Cut,
 *   uncut?: Uncut,
 *   doorway?: SetDoorway,
 *   relight?: Relight,
 *   look?: SetLook,
 *   settings?: Settings,
 *   key?: SetKey,
 * }} Request
 */

/**
 * @typedef {{
 *   path: string,
 *   module: string,
 *   area: string,
 *   target: string,
 *   rooms: number,
 *   doors: number,
 *   bytes: number,
 *   shift: Vec2,
 *   cost: Cost,
 *   kept: string[],
 *   installed?: string,
 *   backup?: string,
 *   warp: string,
 * }} Result
 */

/**
 * @typedef {{
 *   faces: number[],
 *   walls: number[],
 *   links: number[],
 * }} RoomFloor
 */

/**
 * @typedef {{
 *   room: number,
 * }} RoomRequest
 */

/**
 * @typedef {{
 *   id: number,
 *   number: number,
 *   kit: string,
 *   component: string,
 *   name: string,
 *   shape: number,
 *   placement: Placement,
 *   box: Box,
 *   floor: number,
 *   furniture: number,
 *   furnished: boolean,
 *   group: number,
 *   doorways: DoorwayView[],
 *   drawing?: DrawingView,
 *   relight?: boolean,
 *   look?: Look,
 * }} RoomView
 */

/**
 * @typedef {{
 *   path: string,
 *   overwrite: boolean,
 * }} SaveRequest
 */

/**
 * @typedef {{
 *   room: number,
 *   name: string,
 * }} SaveRoomRequest
 */

/**
 * @typedef {{
 *   id: number,
 *   instances: Instance[],
 *   fog: Fog | null,
 *   rough: boolean,
 *   findings: Finding[],
 * }} Scene
 */

/**
 * @typedef {{
 *   revision: number,
 *   proposal: number,
 *   refine: boolean,
 *   selected: number,
 *   lamp: HeldLamp | null,
 * }} SceneRequest
 */

/**
 * @typedef {{
 *   rooms: number[],
 *   doorways: DoorwayRef[],
 *   marker: number,
 * }} Selection
 */

/**
 * @typedef {{
 *   room: number,
 *   hook: number,
 *   setting: DoorwaySetting,
 * }} SetDoorway
 */

/**
 * @typedef {{
 *   doorway?: DoorwayRef,
 *   key: string,
 *   value: string,
 * }} SetKey
 */

/**
 * @typedef {{
 *   rooms: number[],
 *   change: Edit,
 * }} SetLook
 */

/**
 * @typedef {{
 *   id?: number,
 *   kind: string,
 *   template?: string,
 *   story?: boolean,
 *   model?: string,
 *   position: Vec3,
 *   facing: number,
 *   on_floor?: boolean,
 *   exact?: boolean,
 *   tag?: string,
 *   name?: string,
 *   conversation?: string,
 *   faction?: number,
 *   store?: string,
 *   inventory?: string[],
 *   locked?: boolean,
 *   difficulty?: number,
 *   key?: string,
 *   trap?: Trap,
 *   exit?: ObjectExit,
 *   note?: string,
 *   outline?: number[][],
 *   creatures?: string[],
 *   spawns?: Spawn[],
 *   number?: number,
 *   pitch?: number,
 *   height?: number,
 *   field_of_view?: number,
 *   color?: Color,
 *   radius?: number,
 *   fields?: Record<string, any>,
 *   git_fields?: Record<string, any>,
 * }} SetObject
 */

/**
 * @typedef {{
 *   id: string,
 *   names: Record<string, string>,
 *   strRef: number,
 *   target: string,
 *   lighting: Color,
 *   skybox: string,
 *   skyPosition: Vec3,
 *   fog: Fog | null,
 *   sound: Audio,
 *   loadScreen: string,
 *   light: Light,
 *   replacesModule: boolean,
 *   areaFields?: Record<string, any>,
 *   moduleFields?: Record<string, any>,
 * }} Settings
 */

/**
 * @typedef {{
 *   outline: number[][],
 *   box: Box,
 *   doorways: DoorwayView[],
 *   middle: Vec2,
 * }} Shape
 */

/**
 * @typedef {{
 *   id: string,
 *   buffers: string,
 *   parts: PartHeader[],
 * }} ShapeHeader
 */

/**
 * @typedef {{
 *   rooms: Record<string, number[]>,
 * }} Sight
 */

/**
 * @typedef {{
 *   position: Vec3,
 *   facing: number,
 * }} Spawn
 */

/**
 * @typedef {{
 *   at: Vec3,
 *   row: number,
 *   face: number,
 * }} Spot
 */

/**
 * @typedef {{
 *   spot: Spot,
 *   room: number,
 *   facing?: number,
 *   open: number[],
 *   note: string,
 * }} Stance
 */

/**
 * @typedef {{
 *   at: Vec3 | null,
 *   room: number | null,
 * }} StandRequest
 */

/**
 * @typedef {{
 *   from: Spot,
 *   move: Vec2,
 * }} StepRequest
 */

/**
 * @typedef {{
 *   module: string,
 *   id: string,
 *   name: string,
 *   path: string,
 *   components: string[],
 *   doors: number,
 *   skyboxes: string[],
 *   textures: number,
 *   lightmaps: number,
 * }} Summary
 */

/**
 * @typedef {{
 *   color: Color,
 *   heading: number,
 *   elevation: number,
 * }} Sun
 */

/**
 * @typedef {{
 *   kind: string,
 *   room: number,
 *   index: number,
 *   key?: string,
 * }} Target
 */

/**
 * @typedef {{
 *   kind: string,
 *   template: string,
 *   story: boolean,
 * }} TemplateRequest
 */

/**
 * @typedef {{
 *   name: string,
 *   inventory: string[],
 *   fields: Record<string, string>,
 * }} TemplateSummary
 */

/**
 * @typedef {{
 *   kit: string,
 *   name: string,
 * }} TextureChoice
 */

/**
 * @typedef {{
 *   id: string,
 *   width: number,
 *   height: number,
 *   blend: string,
 *   fault?: Finding,
 * }} TextureHeader
 */

/**
 * @typedef {{
 *   type: number,
 *   detect?: number,
 *   disarm?: number,
 * }} Trap
 */

/**
 * @typedef {{
 *   room: number,
 *   hook: number,
 * }} Uncut
 */

/**
 * @typedef {{
 *   name: string,
 *   data: string,
 * }} Upload
 */

/** @typedef {[number, number]} Vec2 */

/** @typedef {[number, number, number]} Vec3 */

/**
 * @typedef {{
 *   rooms: Record<string, RoomFloor>,
 * }} Walkmesh
 */

/**
 * @typedef {{
 *   rooms: number[],
 * }} WalkmeshRequest
 */

/**
 * @typedef {{
 *   from: number | null,
 *   at: Vec2 | null,
 *   door: number,
 * }} WantedHook
 */

/**
 * @typedef {{
 *   placement: Placement,
 *   closes: number,
 *   mismatch: string,
 * }} Way
 */

/**
 * @typedef {{
 *   position: Vec3,
 *   facing: number,
 *   trigger?: boolean,
 * }} WayBack
 */

/**
 * @typedef {{
 *   module: string,
 *   at: Vec2,
 *   trigger: boolean,
 * }} WayBackRequest
 */

/**
 * @typedef {{
 *   tag: string,
 *   position: Vec3,
 *   facing: number,
 * }} Waypoint
 */

/**
 * @typedef {{
 *   game: string,
 *   kitFolders: KitFolder[],
 *   recent: Entry[],
 *   orphans: Orphan[],
 *   languages: Choice[],
 * }} WorkspaceView
 */

export {};
