#pragma once

#include "ui/document.h"
#include "ui/files.h"

#include <QScrollArea>

namespace celsmith {

/// What belongs to the model and not to the look: import settings, missing textures, lights, cameras, blend shapes.
class ModelPanel : public QScrollArea {
    Q_OBJECT

public:
    ModelPanel(Document& document, Files& files);

private:
    void rebuild();
    QLayout* addSection(QLayout* page, const QString& title, const QString& id);
    void addContents(QLayout* page);
    void addBlendShapes(QLayout* page);

    Document& m_document;
    Files& m_files;
    std::shared_ptr<const void> m_builtFor;
};

} // namespace celsmith
