#pragma once

#include "ui/document/document.h"

#include <QFrame>

class QLineEdit;

namespace celsmith {

/// The open group in the inspector: its name, and the inputs and outputs that it shows. It is built again when they
/// change.
class GroupSection : public QFrame {
    Q_OBJECT

public:
    GroupSection(Document& document, const NodeType& group);

private:
    /// `commit` gives whether the new text was taken.
    QLineEdit* makeField(const QString& name, const QString& text, const std::function<bool(const QString&)>& commit);
    QWidget* makePortRow(const Port& port, bool isOutput);
    QWidget* makeSliderRow(const Port& port);
    void offerPorts(QWidget* button, bool isOutput);
    bool rename(const QString& name);
    bool change(const QString& label, const std::function<void(NodeType&)>& how);

    Document& m_document;
    const NodeType& m_group;
};

} // namespace celsmith
