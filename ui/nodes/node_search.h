#pragma once

#include "core/look/catalog.h"
#include "ui/controls/popup.h"

class QLineEdit;
class QListWidget;

namespace celsmith {

/// A list of node types that narrows as the artist types.
class NodeSearch : public Popup {
    Q_OBJECT

public:
    NodeSearch(std::vector<const NodeType*> types, QWidget* host);

signals:
    void chosen(const QString& typeId);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill();
    void choose();

    std::vector<const NodeType*> m_types;
    QLineEdit* m_query;
    QListWidget* m_list;
};

} // namespace celsmith
