#pragma once

#include "ui/document/document.h"

#include <QToolBar>

namespace celsmith {

void showVariant(Document& document, const QString& name);

/// A button for each of the look's variants, and a menu that adds one.
class VariantButtons : public QToolBar {
    Q_OBJECT

public:
    explicit VariantButtons(Document& document);

    QMenu* additions() const { return m_additions; }

private:
    void add(const QString& suggested, const char* rig);
    void refresh();

    Document& m_document;
    QMenu* m_additions;
    QStringList m_names;
};

} // namespace celsmith
