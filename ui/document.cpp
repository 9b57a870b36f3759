#include "ui/document.h"

#include "core/look/editing.h"
#include "core/look/imported_look.h"
#include "core/look/library.h"
#include "core/look/look_file.h"
#include "core/look/model_setup.h"
#include "core/look/presets.h"
#include "core/look/views.h"
#include "core/shading/stage.h"

namespace celsmith {

/// Holds the whole state on both sides, so that no kind of edit needs an inverse of its own.
class Document::Step : public QUndoCommand {
public:
    Step(Document& document, const QString& label, State after)
        : QUndoCommand(label), m_document(document), m_before(document.m_state), m_after(std::move(after)),
          m_gesture(document.m_gesture) {}

    void undo() override { m_document.apply(m_before); }
    void redo() override { m_document.apply(m_after); }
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

Document::Document() : m_state{builtInPreset(LookKind::Look, defaultLookName), nullptr} {
    connect(&m_undo, &QUndoStack::cleanChanged, this, &Document::fileChanged);
    m_selection = {currentMaterial()};
}

void Document::reset(State state, const QString& path) {
    m_undo.clear();
    m_path = path;
    m_canvas.clear();
    m_saved = path.isEmpty() ? nullptr : std::make_shared<const Look>(state.look);
    m_reloaded = {};
    m_pickedPart.reset();
    m_clip = state.look.clip;
    m_time = state.look.time;
    state.scene = adjusted(state.scene, state.look);
    apply(std::move(state));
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

void Document::setScene(const std::shared_ptr<const Scene>& scene, const QMap<QString, QString>& relinks) {
    m_reloaded = {};
    State next{look(), scene};
    next.look.relinks.insert(relinks);
    const bool isSameModel = m_state.scene && m_state.scene->path == scene->path;
    next.look.model = scene->path;
    if (!isSameModel) {
        next.look.hiddenObjects.removeIf(
            [&](const QString& name) { return !std::ranges::contains(scene->objects, name, &SceneObject::name); });
        next.look.camera.reset();
        next.look.blendShapes.removeIf([&](const auto& entry) {
            return !std::ranges::contains(scene->blendShapes, entry.key(), &BlendShape::name);
        });
        // Settings made for one model would distort the next; those of a look whose model was missing still hold.
        if (m_state.scene && look().model == m_state.scene->path) {
            next.look.setup = Look().setup;
        }
        setMoment(scene->clip(m_clip) ? m_clip : QString(), m_time);
    }
    next.scene = adjusted(scene, next.look);
    if (m_path.isEmpty() && m_undo.count() == 0 && !isModified() && relinks.isEmpty()) {
        next.look = hasMToon(*scene) ? importedLook(*scene) : builtInPreset(LookKind::Look, defaultLookName);
        next.look.model = scene->path;
        reset(std::move(next), {});
        return;
    }
    m_undo.push(new Step(*this, tr("Open %1").arg(QFileInfo(scene->path).fileName()), std::move(next)));
}

void Document::reloadScene(const std::shared_ptr<const Scene>& scene) {
    m_reloaded = {look(), scene};
    apply(m_state);
}

void Document::frameAfresh() {
    Camera threeQuarter;
    threeQuarter.orbit(20, 12);
    setCamera(threeQuarter);
    emit framingWanted();
}

void Document::setMoment(const QString& clip, double time) {
    m_clip = clip;
    m_time = clip.isEmpty() ? 0 : time;
    emit momentChanged();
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
    // A drag only changes values and positions, so it is spared the check on every move.
    const auto done = change(next.look).and_then([&] { return m_gesture > 0 ? Result<>() : checkLook(next.look); });
    if (!done) {
        emit refused(done.error());
    } else if (next != m_state) {
        next.scene = adjusted(next.scene, next.look);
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

Result<> Document::presetInto(Look& look, const Look& preset) const {
    QStringList materials = m_selection;
    materials.removeIf([&](const QString& id) { return !look.find(id)->is("material"); });
    if (materials.isEmpty() || !isOfSurface(preset.kind)) {
        materials = {currentMaterial()};
    }
    if (materials.first().isEmpty() && isOfSurface(preset.kind)) {
        return failure(tr("Select a material for this preset first"));
    }
    const bool isImported = scene() && preset == builtInPreset(LookKind::Look, importedLookName);
    for (const QString& material : materials) {
        celsmith::applyPreset(look, isImported ? importedLook(*scene()) : preset, material);
    }
    return {};
}

void Document::beginGesture() {
    m_gesture = ++m_gestureCount;
}

void Document::endGesture() {
    m_gesture = 0;
}

void Document::setCamera(const Camera& camera) {
    if (camera != m_camera) {
        m_camera = camera;
        m_cameraMoved = true;
        emit cameraChanged();
    }
}

void Document::setView(const QString& view) {
    const QString shown = bufferViews().contains(view) || viewedOutput(look(), view) ? view : "final";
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
    }
    return shown;
}

void Document::setProblems(const QStringList& problems) {
    if (std::exchange(m_problems, problems) != problems) {
        emit problemsChanged();
    }
}

void Document::select(const QString& canvas, const QStringList& nodes) {
    const Node* material = look().find(canvas);
    const QString open = material && material->is("material") ? canvas : QString();
    QStringList present = nodes;
    present.removeIf([&](const QString& id) { return !look().find(id) || look().find(id)->material != open; });
    if (open != m_canvas || present != m_selection) {
        m_canvas = open;
        m_selection = present;
        emit selectionChanged();
    }
}

QString Document::currentMaterial() const {
    if (!m_canvas.isEmpty()) {
        return m_canvas;
    }
    for (const QString& id : m_selection) {
        if (look().find(id)->is("material")) {
            return id;
        }
    }
    for (const Node* material : look().materials()) {
        if (material->get<bool>("catch_all")) {
            return material->id;
        }
    }
    return {};
}

void Document::apply(State state) {
    const std::shared_ptr<const Scene> previous = m_state.scene;
    const auto& newer = m_reloaded.scene;
    if (newer && state.scene && state.scene->path == newer->path && state.look.relinks == m_reloaded.look.relinks &&
        state.scene->morphDeltas != newer->morphDeltas) {
        state.scene = adjusted(newer, state.look);
    }
    m_preview = nullptr;
    m_state = std::move(state);
    select(m_canvas, m_selection);
    if (m_view != "final") {
        setView(m_view);
    }
    if (previous != scene()) {
        emit sceneChanged();
        if (!previous || !scene() || previous->path != scene()->path || previous->adjustment != scene()->adjustment) {
            frameAfresh();
        }
    }
    emit lookChanged();
}

} // namespace celsmith
