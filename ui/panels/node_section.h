#pragma once

#include "ui/document/document.h"

#include <QFrame>

namespace celsmith {

/// One node in the inspector, built from its descriptor. Named after the node.
class NodeSection : public QFrame {
    Q_OBJECT

public:
    /// With `brief`, the inputs that are not on the node itself wait behind a button. Its values also go to `peers`.
    NodeSection(Document& document, const Node& node, bool brief, const QStringList& peers = {});

private:
    QLayout* makeHeader(const Node& node);
    QWidget* makeValueRow(const Node& node, const Port& port);
    QWidget* makeWiredRow(const Socket& input, const Port& port);
    QWidget* makePartsRow(const Socket& input);

    Document& m_document;
    QStringList m_peers;
};

} // namespace celsmith
