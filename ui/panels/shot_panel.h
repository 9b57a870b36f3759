#pragma once

#include "ui/document/document.h"
#include "ui/panels/section_panel.h"
#include "ui/tasks/files.h"

namespace celsmith {

/// The models of the shot; and for the chosen one, its place, its pose and its bones.
class ShotPanel : public SectionPanel {
    Q_OBJECT

public:
    ShotPanel(Document& document, Files& files);

    /// An empty name is the subject's.
    void choose(const QString& model);
    /// The chosen model has its gizmo only while the panel can be seen.
    void setInView(bool isInView);

private:
    const ModelSetup& chosen() const;
    /// The chosen model alone; null while it loads.
    const Scene* chosenScene() const;
    void editChosen(const QString& label, const std::function<void(ModelSetup&)>& change);

    void rebuildIfNeeded();
    void addModelList();
    void addPlace();
    void addPose(const Scene& own);
    void addBones(const Scene& own);
    void addInput(QLayout& section, const QString& port);

    Document& m_document;
    Files& m_files;
    QString m_model;
    QString m_bone = "head";
    bool m_isInView = false;
    QStringList m_outline;
};

} // namespace celsmith
