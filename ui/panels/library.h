#pragma once

#include "core/look/presets.h"
#include "ui/document.h"

#include <QWidget>

class QLineEdit;
class QMenu;
class QTreeWidget;

namespace celsmith {

/// The built-in presets and the artist's own: search, apply and save.
class Library : public QWidget {
    Q_OBJECT

public:
    explicit Library(Document& document);

    QMenu* saveMenu() const { return m_saveMenu; }

private:
    void reload();
    void filter();
    void applyCurrent();
    void askAndSave(LookKind kind);

    Document& m_document;
    std::vector<Preset> m_presets;
    QLineEdit* m_search;
    QTreeWidget* m_list;
    QMenu* m_saveMenu;
};

} // namespace celsmith
