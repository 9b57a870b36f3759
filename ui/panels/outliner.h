#pragma once

#include "ui/document/document.h"

#include <QTreeWidget>

namespace celsmith {

/// The model's materials and objects, each with the look's material that it gets and, for objects, an eye.
class Outliner : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { NameColumn, MaterialColumn, ShownColumn, ColumnCount };

    explicit Outliner(Document& document);

    /// Null if the part has no row.
    QTreeWidgetItem* rowOf(const Part& part) const;
    void reveal(const Part& part);

private:
    struct Row {
        Part part;
        std::vector<size_t> instances;
    };

    void rebuild();
    void addObjects(QTreeWidgetItem* group);
    QTreeWidgetItem* addRow(QTreeWidgetItem* parent, const Part& part, std::vector<size_t> instances);
    /// Of a row that names an object.
    const SceneObject& objectOf(const Row& row) const;
    void refresh();
    /// The selected cel node, whose mask the rows then show as ticks; or null.
    const Node* maskedNode() const;
    void showMask();
    void tick(QTreeWidgetItem* item);
    void click(QTreeWidgetItem* item, int column);
    void offerMaterials(QPoint screenPoint);

    Document& m_document;
    std::map<QTreeWidgetItem*, Row> m_rows;
    std::optional<std::pair<QStringList, std::vector<Node>>> m_refreshedFor;
};

} // namespace celsmith
