package editor

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"

	"github.com/kotorkit/kotorkit/indoor"
	"github.com/kotorkit/kotorkit/internal/editor/rpc"
	"github.com/kotorkit/kotorkit/internal/editor/session"
	"github.com/kotorkit/kotorkit/internal/editor/view3d"
)

//go:embed web
var web embed.FS

// endpoints are all that the page can ask, by their names under api/.
func endpoints(s *session.Session) map[string]rpc.Endpoint {
	all := map[string]rpc.Endpoint{
		"edit":   rpc.Call(s.Edit),
		"undo":   rpc.Call(s.Undo),
		"redo":   rpc.Call(s.Redo),
		"drag":   rpc.Call(s.Drag),
		"copy":   rpc.Call(s.Copy),
		"shapes": rpc.Call(s.Shapes),

		"open":        rpc.Call(s.Open),
		"save":        rpc.Call(s.Save),
		"reload":      rpc.Call(s.Reload),
		"load-screen": rpc.Upload(s.SetLoadScreen),

		"browse":            rpc.Call(s.Browse),
		"make-folder":       rpc.Call(s.MakeFolder),
		"choose-folder":     rpc.Call(s.ChooseFolder),
		"choose-game":       rpc.Call(s.ChooseGame),
		"code-page":         rpc.Call(s.CodePage),
		"set-code-page":     rpc.Call(s.SetCodePage),
		"add-kit-folder":    rpc.Call(s.AddKitFolder),
		"remove-kit-folder": rpc.Call(s.RemoveKitFolder),
		"refresh":           rpc.Call(s.Refresh),
		"try-mend":          rpc.Call(s.TryMend),
		"mend":              rpc.Call(s.Mend),

		"modules":     rpc.Call(s.Modules),
		"catalogue":   rpc.Call(s.Catalogue),
		"module-plan": rpc.Call(s.ModulePlan),
		"way-back":    rpc.Call(s.PickWayBack),
		"textures":    rpc.Call(s.Textures),
		"extract":     rpc.Job(s.Extract),
		"import":      rpc.Job(s.Import),
		"demo":        rpc.Job(s.Demo),

		"blueprints":   rpc.Call(s.Blueprints),
		"blueprint":    rpc.Call(s.Blueprint),
		"object-forms": rpc.Call(s.ObjectForms),
		"cut-places":   rpc.Call(s.CutPlaces),
		"save-room":    rpc.Call(s.SaveRoom),

		"first-fit": rpc.Call(s.FirstFit),
		"fits":      rpc.Call(s.Fits),
		"generate":  rpc.Job(s.Generate),
		"connect":   rpc.Job(s.Connect),
		"finish":    rpc.Job(s.Finish),
		"accept":    rpc.Call(s.Accept),

		"project":           rpc.Call(s.Project),
		"add-to-project":    rpc.Upload(s.AddToProject),
		"drop-from-project": rpc.Call(s.DropFromProject),
		"move-into-map":     rpc.Call(s.MoveIntoMap),

		"moods":          rpc.Call(s.Moods),
		"copy-texture":   rpc.Call(s.CopyTexture),
		"project-images": rpc.Call(s.ProjectImages),

		"bake":   rpc.Job(s.Bake),
		"build":  rpc.Job(s.Build),
		"export": rpc.Job(s.Export),
	}
	for name, endpoint := range view3d.New(shown{s}).Endpoints() {
		all["3d/"+name] = endpoint
	}
	return all
}

func routes(s *session.Session) http.Handler {
	mux := http.NewServeMux()
	for name, endpoint := range endpoints(s) {
		mux.Handle("POST /api/"+name, endpoint)
	}
	mux.HandleFunc("GET /api/news", func(w http.ResponseWriter, r *http.Request) { s.Watch(r.Context(), rpc.NewLines(w).Send) })
	mux.HandleFunc("GET /api/thumbnail/room/{shape}", func(w http.ResponseWriter, r *http.Request) {
		shape, _ := strconv.Atoi(r.PathValue("shape")) // there is no shape 0
		thumbnail, err := s.RoomThumbnail(r.Context(), shape)
		if err == nil {
			w.Header().Set("Cache-Control", "private, max-age=86400, immutable") // the address holds this run's token
		}
		serveThumbnail(w, thumbnail, err)
	})
	mux.HandleFunc("GET /api/thumbnail/module/{name}", func(w http.ResponseWriter, r *http.Request) {
		thumbnail, err := s.ModuleThumbnail(r.Context(), r.PathValue("name"))
		serveThumbnail(w, thumbnail, err)
	})
	mux.HandleFunc("GET /api/thumbnail/blueprint/{kind}/{template}", func(w http.ResponseWriter, r *http.Request) {
		thumbnail, err := s.BlueprintThumbnail(r.Context(), indoor.ObjectKind(r.PathValue("kind")), r.PathValue("template"))
		serveThumbnail(w, thumbnail, err)
	})
	mux.HandleFunc("GET /api/thumbnail/{kind}/{kit}/{name}", func(w http.ResponseWriter, r *http.Request) {
		thumbnail, err := s.KitThumbnail(r.Context(), r.PathValue("kind"), r.PathValue("kit"), r.PathValue("name"))
		serveThumbnail(w, thumbnail, err)
	})
	mux.HandleFunc("GET /", servePage)
	return mux
}

func serveThumbnail(w http.ResponseWriter, thumbnail session.Thumbnail, err error) {
	if err != nil {
		rpc.Fail(w, err)
		return
	}
	box := thumbnail.Covers
	w.Header().Set("Content-Type", "image/png")
	w.Header().Set("Covers", fmt.Sprint(box.Min[0], box.Min[1], box.Max[0], box.Max[1]))
	_, _ = w.Write(thumbnail.PNG) // the page has gone
}

// contentTypes are fixed, since Windows takes them from a registry in which
// other programs have been known to call scripts plain text.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".svg":  "image/svg+xml",
}

func servePage(w http.ResponseWriter, r *http.Request) {
	name := path.Join("web", r.URL.Path)
	if name == "web" {
		name = "web/index.html"
		preloadScripts(w.Header())
	}
	data, err := fs.ReadFile(web, name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	_, _ = w.Write(data) // the page has gone
}

// preloadScripts has the browser fetch the page's modules together, instead of
// learning of them import by import. The 3D view's wait until it is shown.
func preloadScripts(header http.Header) {
	scripts, _ := fs.Glob(web, "web/*/*.js") // the pattern is well formed
	for _, script := range scripts {
		if !strings.HasPrefix(script, "web/view3d/") {
			header.Add("Link", "<"+strings.TrimPrefix(script, "web/")+">; rel=modulepreload")
		}
	}
}
