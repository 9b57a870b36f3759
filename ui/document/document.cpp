#include "ui/document/document.h"

#include "core/compile/compiled_scene.h"
#include "core/look/edit/editing.h"
#include "core/look/groups/groups.h"
#include "core/look/groups/retyping.h"
#include "core/look/io/look_file.h"
#include "core/look/presets/group_presets.h"
#include "core/look/presets/imported_look.h"
#include "core/look/presets/library.h"
#include "core/look/presets/presets.h"
#include "core/look/views.h"
#include "core/shot/model_setup.h"
#include "core/shot/model_versions.h"
#include "core/shot/shot_pose.h"

namespace celsmith {

/// Holds the whole state on both sides, so that no kind of edit needs an inverse of its own.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, State after)
        : QUndoCommand(label), m_document(document), m_before(document.m_state), m_after(std::move(after)),
          m_gesture(document.m_gesture) {}

    void undo() override { m_document.apply(m_before); }
    void redo() override { m_document.apply(m_after); }
    const State& before() const { return m_before; }
    int id() const override { return m_gesture > 0 ? m_gesture : -1; }
    bool mergeWith(const QUndoCommand* next) override {
        m_after = static_cast<const Step*>(next)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    State m_before;
    State m_after;
    int m_gesture;
};

Document::Document() : m_state{builtInPreset(LookKind::Look, defaultLookName)}, m_unfitted(m_state) {
    connect(&m_undo, &QUndoStack::cleanChanged, this, &Document::fileChanged);
    m_selection = {currentMaterial()};
}

void Document::reset(const Look& fresh, const std::shared_ptr<const Scene>& scene, const QString& path) {
    emit replaced();
    State state{fresh, scene->source()};
    m_undo.clear();
    m_path = path;
    m_canvas.clear();
    m_canvasesAbove.clear();
    m_saved = path.isEmpty() ? nullptr : std::make_shared<const Look>(state.look);
    m_pickedPart.reset();
    dropBrushTarget();
    if (m_picker.isAsking()) {
        m_picker.cancel();
    }
    m_models = {};
    m_companions = {};
    // So that `apply` asks for all of them again.
    m_state.look.otherModels.clear();
    m_state.look.motion.clear();
    m_models.keep(scene);
    m_leftOn.clear();
    apply(std::move(state));
    m_leftOn.clear();
    m_clip = look().clip;
    m_time = look().time;
    if (look().camera) {
        setCamera(*look().camera);
    } else {
        frameAfresh();
    }
    m_cameraMoved = false;
    emit momentChanged();
    select({});
    select({}, currentMaterial().isEmpty() ? QStringList() : QStringList(currentMaterial()));
    emit fileChanged();
}

void Document::setScene(const std::shared_ptr<const Scene>& scene) {
    const bool isUntouched = m_path.isEmpty() && m_undo.count() == 0 && !isModified();
    // If the look's own model was missing, this is where it went.
    const bool isVersion = m_subject && (look().model.value_or(m_subject->path) != m_subject->path ||
                                         areVersionsOfOneModel(*m_subject, *scene));
    if (isUntouched && !isVersion) {
        Look stock = hasToonMaterials(*scene) ? importedLook(*scene) : builtInPreset(LookKind::Look, defaultLookName);
        stock.model = scene->path;
        stock.importOptions = scene->options;
        reset(stock, scene, {});
        return;
    }
    State next{look(), scene->source()};
    if (isVersion) {
        m_leftOn[scene->path] = viewedLook();
    } else {
        const Look own = m_leftOn.contains(scene->path) ? m_leftOn[scene->path] : Look();
        static_cast<ModelSetup&>(next.look) = own;
        // In a set, the new subject stands where the old one stood.
        for (const char* port : {"position", "heading"}) {
            next.look.setup.set(port, (look().otherModels.empty() ? own : look()).setup.value(port));
        }
        next.look.camera = own.camera;
    }
    // Another scene or variant of the file brings materials that the imported look has no nodes for yet.
    if (isVersion && hasImportedGraph(look(), *m_subject)) {
        celsmith::applyPreset(next.look, importedLook(*scene), {});
    }
    next.look.model = scene->path;
    next.look.importOptions = scene->options;
    m_models.keep(scene);
    if (next == m_state) {
        apply(m_state);
    } else {
        m_undo.push(new Step(*this, tr("Open %1").arg(QFileInfo(scene->path).fileName()), std::move(next)));
    }
}

void Document::setHandledModel(const std::optional<QString>& name) {
    if (std::exchange(m_handledModel, name) != name) {
        emit handledModelChanged();
    }
}

const Look& Document::lookLeftOn(const QString& path) const {
    const auto found = m_leftOn.find(QFileInfo(path).absoluteFilePath());
    return found == m_leftOn.end() || look().model == found->first ? look() : found->second;
}

Look Document::viewedLook() const {
    Look viewed = posedLook();
    viewed.camera = m_camera;
    return viewed;
}

/// The camera and the moment are no undo steps, so each model takes back those that it was left with.
void Document::followModel(const std::shared_ptr<const Scene>& previous) {
    if (previous && previous->path == m_scene->path) {
        if (previous->adjustment != m_scene->adjustment || previous->options.scene != m_scene->options.scene) {
            frameAfresh();
        }
    } else if (const auto left = m_leftOn.find(m_scene->path); left != m_leftOn.end()) {
        setCamera(left->second.camera.value_or(m_camera));
        setMoment(left->second.clip, left->second.time);
    } else {
        setMoment(m_scene->clip(m_clip) ? m_clip : QString(), m_time);
        frameAfresh();
    }
}

void Document::frameAfresh() {
    Camera threeQuarter;
    // A place is taken in from above.
    constexpr float largestFigure = 8;
    const bool isPlace = m_subject->bounds.radius() > largestFigure && !checkMotion(*m_subject, look().bones);
    threeQuarter.orbit(isPlace ? 45 : 20, isPlace ? 30 : 12);
    setCamera(threeQuarter);
    emit framingWanted();
}

void Document::setMoment(const QString& clip, double time) {
    m_clip = clip;
    m_time = clip.isEmpty() && look().otherModels.empty() && !(m_scene && movesByItself(look(), *m_scene)) ? 0 : time;
    emit momentChanged();
}

void Document::play(const QString& model, const QString& clip) {
    if (model.isEmpty()) {
        setMoment(clip, 0);
    } else {
        edit(tr("Change the Clip"), [&](Look& look) { look.findModel(model)->clip = clip; });
    }
}

Look Document::posedLook() const {
    Look posed = look();
    posed.clip = m_clip;
    posed.time = m_time;
    return posed;
}

Look Document::snapshot() const {
    Look saved = posedLook();
    // A file that was only opened and saved again must keep its bytes.
    if (m_cameraMoved || m_path.isEmpty()) {
        saved.camera = m_camera;
    }
    return saved;
}

Result<> Document::save(const QString& path) {
    return saveLook(snapshot(), path).transform([&] {
        m_cameraMoved |= m_path.isEmpty();
        m_path = QFileInfo(path).absoluteFilePath();
        m_saved = std::make_shared<const Look>(look());
        m_undo.setClean();
        emit fileChanged();
    });
}

bool Document::tryEdit(const QString& label, const std::function<Result<>(Look&)>& change) {
    State next = m_state;
    const auto done = change(next.look).and_then([&] {
        // Most moves of a drag only change values and positions, and are spared the check.
        const bool isSpared =
            isInGesture() && next.look.nodes.size() == look().nodes.size() && next.look.wires == look().wires;
        return isSpared ? Result<>() : checkLook(next.look);
    });
    if (!done) {
        emit refused(done.error());
    } else if (next != m_state) {
        // What a changed node cost the look has been seen by now.
        next.look.problems.removeIf([this](const Error& problem) { return look().problems.contains(problem); });
        m_undo.push(new Step(*this, label, std::move(next)));
    }
    return done.has_value();
}

bool Document::edit(const QString& label, const std::function<void(Look&)>& change) {
    return tryEdit(label, [&](Look& look) {
        change(look);
        return Result<>();
    });
}

void Document::setValue(const Socket& input, const Value& value, const QStringList& peers) {
    edit(tr("Change %1").arg(input.text()), [&](Look& look) {
        for (const QString& id : QStringList(input.node) + peers) {
            if (look.find(id)) {
                setNodeValue(look, {id, input.port}, value);
            }
        }
    });
}

void Document::applyPreset(const QString& name, const Look& preset) {
    tryEdit(tr("Apply %1").arg(name), [&](Look& look) { return presetInto(look, preset); });
}

void Document::restore(const Snapshot& snapshot) {
    edit(tr("Apply %1").arg(snapshot.name), [&](Look& look) { celsmith::applyPreset(look, *snapshot.look, {}); });
}

Result<> Document::presetInto(Look& look, const Look& preset) const {
    QStringList materials = m_selection;
    materials.removeIf([&](const QString& id) { return !look.find(id)->isMaterial(); });
    if (materials.isEmpty() || !isOfSurface(preset)) {
        materials = {currentMaterial()};
    }
    if (materials.first().isEmpty() && isOfSurface(preset)) {
        return failure(tr("Select a material for this preset first"));
    }
    if (preset.kind == LookKind::Look && m_scene) {
        const bool isImported = preset == builtInPreset(LookKind::Look, importedLookName);
        applyLookKeepingParts(look, isImported ? importedLook(*m_subject) : preset, *m_scene);
        return {};
    }
    for (const QString& material : materials) {
        celsmith::applyPreset(look, preset, material);
    }
    return {};
}

void Document::beginGesture() {
    m_gesture = ++m_gestureCount;
}

void Document::endGesture() {
    m_gesture = 0;
}

void Document::cancelGesture() {
    if (const QUndoCommand* last = m_undo.command(m_undo.index() - 1); last && last->id() == m_gesture) {
        // Merged with this, the step ends where it began.
        m_undo.push(new Step(*this, last->text(), static_cast<const Step*>(last)->before()));
    }
    endGesture();
}

void Document::dropBrushTarget(const std::function<bool(const Socket&)>& keeps) {
    if (const auto* input = std::get_if<Socket>(&m_brush.settings().target); input && !(keeps && keeps(*input))) {
        m_brush.change([](Brush::Settings& it) {
            it.isOn = false;
            it.target = Brush::Settings().target;
        });
    }
}

void Document::setCamera(const Camera& camera) {
    if (camera != m_camera) {
        m_camera = camera;
        m_cameraMoved = true;
        emit cameraChanged();
    }
}

void Document::setView(const QString& view) {
    const QString shown = isViewOfWholeLook(view) || viewedOutput(look(), view) ? view : "final";
    if (std::exchange(m_view, shown) != shown) {
        emit viewChanged();
    }
}

void Document::setPreview(const std::function<void(Look&)>& change) {
    if (std::exchange(m_preview, change) || change) {
        emit viewChanged();
    }
}

Look Document::previewedLook() const {
    Look shown = posedLook();
    if (m_preview) {
        m_preview(shown);
        fitToOwnNodes(shown);
    }
    return shown;
}

void Document::setProblems(const QList<Error>& problems) {
    m_pictureProblems = problems;
    listProblems();
}

void Document::listProblems() {
    QList<Error> problems = m_pictureProblems;
    const OwnNodes own = ownNodes();
    for (const auto& [id, fault] : own.faults.asKeyValueRange()) {
        const bool isUsed = std::ranges::any_of(look().nodes, [&](const Node& node) { return node.type->id == id; });
        problems.insert(isUsed ? 0 : problems.size(), Error(own.withoutFolders(fault)));
    }
    if (std::exchange(m_problems, problems) != problems) {
        emit problemsChanged();
    }
}

void Document::followOwnNodes() {
    apply(m_unfitted);
    listProblems();
}

QStringList Document::wayTo(const QString& canvas) const {
    QStringList way = m_canvasesAbove + QStringList(m_canvas);
    way = way.mid(0, way.indexOf(canvas));
    const auto leadsOn = [this](const QString& upper, const QString& lower) {
        const Node* material = look().find(lower);
        return material ? upper.isEmpty() : std::ranges::contains(usersOf(look(), lower), upper, &Node::material);
    };
    const QStringList whole = way + QStringList(canvas);
    if (std::ranges::adjacent_find(whole, std::not_fn(leadsOn)) == whole.end()) {
        return way;
    }
    way = celsmith::canvasesAbove(look(), canvas);
    return !way.isEmpty() && way.first().isEmpty() ? way : QStringList(QString()) + way;
}

void Document::leaveCanvas() {
    const QString upper = m_canvasesAbove.value(m_canvasesAbove.size() - 1);
    const auto users = usersOf(look(), m_canvas);
    const auto user = std::ranges::find(users, upper, &Node::material);
    select(upper, {user == users.end() ? m_canvas : (*user)->id});
}

void Document::select(const QString& canvas, const QStringList& nodes) {
    const Node* material = look().find(canvas);
    const auto isThere = [this](const QString& it) { return look().root(it) != nullptr; };
    // Where the open group has been undone, its nodes are back on the canvas above.
    const auto above = std::ranges::find_last_if(m_canvasesAbove, isThere);
    const QString open = (material && material->isMaterial()) || groupOn(look(), canvas) ? canvas
                         : canvas == m_canvas && !above.empty()                          ? above.front()
                                                                                         : QString();
    const QStringList way = wayTo(open);
    QStringList present = nodes;
    present.removeIf([&](const QString& id) { return !look().find(id) || look().find(id)->material != open; });
    if (open != m_canvas || present != m_selection || way != m_canvasesAbove) {
        m_canvasesAbove = way;
        m_canvas = open;
        m_selection = present;
        emit selectionChanged();
    }
}

QString Document::currentMaterial() const {
    if (const QString first = m_canvasesAbove.value(1, m_canvas); !first.isEmpty() && !isGroupCanvas(first)) {
        return first;
    }
    for (const QString& id : m_selection) {
        if (look().find(id)->isMaterial()) {
            return id;
        }
    }
    for (const Node* material : look().materials()) {
        if (material->get<bool>("catch_all") && material->get<Parts>("within").empty()) {
            return material->id;
        }
    }
    return {};
}

void Document::apply(State state) {
    const std::shared_ptr<const Scene> previous = m_subject;
    const std::shared_ptr<const Scene> previousShot = m_scene;
    const bool changesCompanions = companionsOf(state.look) != companionsOf(look());
    if (m_state.model && state.model && m_state.model->path != state.model->path &&
        previous->path == m_state.model->path) {
        m_leftOn[previous->path] = viewedLook();
    }
    const bool changesModel = m_state.model != state.model;
    m_preview = nullptr;
    m_unfitted = state;
    m_state = std::move(state);
    fitToOwnNodes(m_state.look);
    if (const auto held = m_state.model ? m_models.find(*m_state.model) : nullptr) {
        m_models.keep(m_subject = adjusted(held, look()));
    } else if (changesModel && m_state.model) {
        emit modelWanted(*m_state.model);
    }
    assemble();
    if (changesCompanions && !missingCompanions().empty()) {
        emit companionsWanted();
    }
    if (m_handledModel && !look().findModel(*m_handledModel)) {
        setHandledModel(QString());
    }
    if (changesCompanions || (previous && previous->path != m_subject->path)) {
        m_pickedPart.reset();
    }
    dropBrushTarget([this](const Socket& input) {
        const Node* node = look().find(input.node);
        const Port* port = node ? node->type->input(input.port) : nullptr;
        return port && Brush::canPaint(*node, *port);
    });
    select(m_canvas, m_selection);
    if (m_view != "final") {
        setView(m_view);
    }
    if (previousShot != m_scene) {
        emit sceneChanged();
    }
    if (previous != m_subject) {
        followModel(previous);
    }
    emit lookChanged();
}

} // namespace celsmith
