#pragma once

#include "core/base/result.h"
#include "core/look/look.h"
#include "core/look/presets/library.h"
#include "core/scene/scene.h"
#include "core/shot/assembly.h"
#include "ui/document/brush.h"
#include "ui/document/compare.h"
#include "ui/document/open_models.h"
#include "ui/document/picker.h"
#include "ui/document/probe.h"

#include <QUndoStack>

#include <functional>

namespace celsmith {

/// The open look and model, with what is selected in them. Every change to either is an undo step.
class Document : public QObject {
    Q_OBJECT

public:
    Document();

    const Look& look() const { return m_state.look; }
    /// All the models of the shot as one. Null until the first has loaded.
    const std::shared_ptr<const Scene>& scene() const { return m_scene; }
    /// The first of them alone.
    const std::shared_ptr<const Scene>& subject() const { return m_subject; }
    /// The other models and the motions that the look names, and that have not been read yet.
    std::vector<ModelSource> missingCompanions() const;
    /// The subject, and each of those that has.
    std::vector<std::shared_ptr<const Scene>> filesInUse() const;
    /// Those that are in memory only in case undo leads back to them.
    std::vector<std::shared_ptr<const Scene>> filesKeptForUndo() const;
    /// One of those, which is then read again when it is wanted.
    void dropKeptFile(const std::shared_ptr<const Scene>& scene);
    /// Takes companions as they were read, with no undo step.
    void keepCompanions(const std::vector<std::shared_ptr<const Scene>>& scenes);
    QUndoStack& undoStack() { return m_undo; }
    const QString& path() const { return m_path; }
    bool isModified() const { return !m_undo.isClean(); }

    /// Starts afresh, with no history.
    void reset(const Look& look, const std::shared_ptr<const Scene>& scene, const QString& path);
    /// Puts the look on another model, or on its own read in another way. A new version of the model keeps all that
    /// was set for it. Any other starts afresh, or as it was left if it has been open under this look.
    void setScene(const std::shared_ptr<const Scene>& scene);
    /// Takes a newer reading of a file in use, with no undo step. Undo keeps it too.
    void reloadScene(const std::shared_ptr<const Scene>& scene);
    /// The look as it was when the model at `path` was last open; or else as it is.
    const Look& lookLeftOn(const QString& path) const;
    /// The look as it was last opened or saved; or null.
    const std::shared_ptr<const Look>& savedLook() const { return m_saved; }
    void setSavedLook(const std::shared_ptr<const Look>& look) { m_saved = look; }
    /// The look in the pose that is shown.
    Look posedLook() const;
    /// The look as it would be saved, with the pose and the camera.
    Look snapshot() const;
    Result<> save(const QString& path);

    /// Applies `change` as one undo step. If it fails, or leaves a look that cannot be drawn, nothing changes and
    /// `refused` gives the reason.
    bool tryEdit(const QString& label, const std::function<Result<>(Look&)>& change);
    bool edit(const QString& label, const std::function<void(Look&)>& change);
    /// Also sets that input of `peers`, which are nodes of the same type.
    void setValue(const Socket& input, const Value& value, const QStringList& peers = {});
    /// A material or an outline goes to the current material.
    void applyPreset(const QString& name, const Look& preset);
    /// Puts back a snapshot's graph, parts and all.
    void restore(const Snapshot& snapshot);
    /// What applying a preset does to a look.
    Result<> presetInto(Look& look, const Look& preset) const;
    /// The edits between these two make one undo step, or none if they end where they began.
    void beginGesture();
    void endGesture();
    /// Ends it, and takes back its edits.
    void cancelGesture();
    bool isInGesture() const { return m_gesture > 0; }

    const Camera& camera() const { return m_camera; }
    void setCamera(const Camera& camera);

    /// Like the camera, the moment is saved with the look but is no undo step. An empty clip is the rest pose.
    const QString& clip() const { return m_clip; }
    double time() const { return m_time; }
    void setMoment(const QString& clip, double time);
    /// Sets any model's clip. For another than the subject, that is an edit.
    void play(const QString& model, const QString& clip);

    /// What the viewport shows: see core/look/views.h. It is not saved.
    const QString& view() const { return m_view; }
    void setView(const QString& view);
    /// A change that the viewport shows, but that is not made: what a choice would do.
    void setPreview(const std::function<void(Look&)>& change);
    Look previewedLook() const;
    bool isPreviewing() const { return bool(m_preview); }
    Probe& probe() { return m_probe; }
    Picker& picker() { return m_picker; }
    Brush& brush() { return m_brush; }
    Compare& compare() { return m_compare; }

    /// Why the picture may not be what the look means.
    const QList<Error>& problems() const { return m_problems; }
    void setProblems(const QList<Error>& problems);

    /// The model whose gizmo is shown: empty for the subject.
    const std::optional<QString>& handledModel() const { return m_handledModel; }
    void setHandledModel(const std::optional<QString>& name);

    /// The part of the model that was last clicked.
    const std::optional<Part>& pickedPart() const { return m_pickedPart; }
    void setPickedPart(const std::optional<Part>& part) { m_pickedPart = part; }

    /// Brings the look up to date with the nodes of one's own that are installed now. It is no undo step.
    void followOwnNodes();
    /// The groups in the library, for the menus that add nodes.
    const std::vector<Preset>& savedGroups() const { return m_savedGroups; }
    void setSavedGroups(std::vector<Preset> groups) { m_savedGroups = std::move(groups); }

    /// The material or group whose graph is open; empty for the top canvas.
    const QString& canvas() const { return m_canvas; }
    /// The canvases through which it was opened, the top one first.
    const QStringList& canvasesAbove() const { return m_canvasesAbove; }
    /// Goes up to the last of those, and selects the node that leads back.
    void leaveCanvas();
    const QStringList& selection() const { return m_selection; }
    void select(const QString& canvas, const QStringList& nodes = {});
    /// The open material, else a selected one, else the catch-all; empty if there is none.
    QString currentMaterial() const;

signals:
    /// Another look takes the place of the open one.
    void replaced();
    void lookChanged();
    void sceneChanged();
    void cameraChanged();
    void viewChanged();
    void momentChanged();
    /// The model is new and the look has no camera for it.
    void framingWanted();
    /// Undo has led to a model that is no longer in memory. `reloadScene` takes it.
    void modelWanted(const celsmith::ModelSource& source);
    void companionsWanted();
    void handledModelChanged();
    void selectionChanged();
    void fileChanged();
    void problemsChanged();
    /// An image that the look reads has changed on disk.
    void imagesChanged();
    void refused(const celsmith::Error& reason);

private:
    struct State {
        Look look;
        std::optional<ModelSource> model;
        bool operator==(const State&) const = default;
    };
    class Step;

    void apply(State state);
    void assemble();
    void listProblems();
    QStringList wayTo(const QString& canvas) const;
    /// With the pose and the camera as they are.
    Look viewedLook() const;
    void followModel(const std::shared_ptr<const Scene>& previous);
    void frameAfresh();
    /// Turns the brush off if it is set to paint an input, unless `keeps` that input.
    void dropBrushTarget(const std::function<bool(const Socket&)>& keeps = {});

    State m_state;
    /// Before it was fitted to the nodes that are installed, so that a slip in a descriptor costs no value once mended.
    State m_unfitted;
    std::shared_ptr<const Scene> m_scene;
    std::shared_ptr<const Scene> m_subject;
    OpenModels m_models;
    OpenModels m_companions;
    ShotAssembler m_assembler;
    std::optional<QString> m_handledModel;
    std::map<QString, Look> m_leftOn; ///< By the path of a model that was open.
    QUndoStack m_undo;
    QString m_path;
    Camera m_camera;
    bool m_cameraMoved = false;
    QString m_clip;
    double m_time = 0;
    QString m_view = "final";
    std::function<void(Look&)> m_preview;
    std::shared_ptr<const Look> m_saved;
    QList<Error> m_pictureProblems;
    QList<Error> m_problems; ///< With the faults in the files of nodes.
    std::vector<Preset> m_savedGroups;
    std::optional<Part> m_pickedPart;
    Picker m_picker;
    Brush m_brush;
    Compare m_compare{*this};
    Probe m_probe;
    QString m_canvas;
    QStringList m_canvasesAbove;
    QStringList m_selection;
    int m_gesture = 0;
    int m_gestureCount = 0;
};

} // namespace celsmith
