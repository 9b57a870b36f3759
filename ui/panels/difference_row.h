#pragma once

#include "core/look/differences.h"
#include "ui/controls/widgets.h"

namespace celsmith {

inline constexpr size_t mostListedDifferences = 60;

/// What differs, from theirs to ours, and then the buttons.
inline QWidget* makeDifferenceRow(const Difference& difference, const QList<QWidget*>& buttons) {
    QLabel* text = makeLabel({}, "hint");
    text->setTextFormat(Qt::RichText);
    text->setText(QString("<span style='color: white'>%1</span><br>%2 → %3")
                      .arg(difference.subject.toHtmlEscaped(), difference.theirs.right(40).toHtmlEscaped(),
                           difference.ours.right(40).toHtmlEscaped()));
    return makeRow(QList<QWidget*>{text} + buttons);
}

/// Says so if there are none, or more than are listed.
inline void endDifferenceList(QLayout& list, size_t count) {
    if (count == 0 || count > mostListedDifferences) {
        list.addWidget(makeLabel(count == 0 ? QObject::tr("None.")
                                            : QObject::tr("And %1 more.").arg(count - mostListedDifferences),
                                 "hint"));
    }
}

} // namespace celsmith
