#pragma once

#include "ui/document/document.h"
#include "ui/panels/section_panel.h"
#include "ui/tasks/files.h"

namespace celsmith {

/// What belongs to the model and not to the look: import settings, missing textures, lights, cameras, blend shapes.
class ModelPanel : public SectionPanel {
    Q_OBJECT

public:
    ModelPanel(Document& document, Files& files);

private:
    void rebuild();

    /// One of the file's scenes or variants.
    void addChoice(QLayout& section, const QString& label, const QStringList& names, QString ImportOptions::* choice);
    void addContents();
    void addBlendShapes();

    Document& m_document;
    Files& m_files;
    std::shared_ptr<const void> m_builtFor;
};

/// How that model is read.
void addImportSettings(QLayout& section, Document& document, const ModelSetup& model, const Scene& own);

} // namespace celsmith
