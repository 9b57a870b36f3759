#pragma once

#include "ui/controls/popup.h"

#include <QIcon>

class QLineEdit;
class QTreeWidget;

namespace celsmith {

/// A list that narrows as the artist types.
class SearchPopup : public Popup {
    Q_OBJECT

public:
    struct Entry {
        QIcon icon;
        QString label;
        QString aside; ///< Shown dimly beside it.
        QString help;
        std::function<void()> run;
    };

    SearchPopup(std::vector<Entry> entries, const QString& placeholder, QWidget* host);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill();
    void choose();

    std::vector<Entry> m_entries;
    QLineEdit* m_query;
    QTreeWidget* m_list;
};

} // namespace celsmith
