#pragma once

#include "ui/document/document.h"

#include <QMenu>

namespace celsmith {

/// Chooses what the viewport shows: the look, one of its buffers, or an output of the selected node.
class ViewMenu : public QMenu {
    Q_OBJECT

public:
    ViewMenu(Document& document, QWidget* parent);

private:
    void fill();

    Document& m_document;
};

/// Steps through the outputs of the selected node, and then back to the look.
void viewNextOutput(Document& document);

} // namespace celsmith
