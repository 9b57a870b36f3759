#pragma once

#include "ui/document/document.h"

#include <QScrollArea>

namespace celsmith {

/// The selected nodes. A material or a rig is shown with the main controls of every node in it.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    explicit Inspector(Document& document);

private:
    void rebuildIfNeeded();

    Document& m_document;
    QStringList m_outline = {"unbuilt"};
    QStringList m_ids;
};

} // namespace celsmith
