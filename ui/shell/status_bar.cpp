#include "ui/shell/status_bar.h"

#include "ui/controls/widgets.h"

#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <QToolTip>

namespace celsmith {

namespace {

QLabel* makeReadout(const Probe& probe, const Viewport& viewport) {
    auto* readout = new QLabel;
    readout->setObjectName("readout");
    const auto place = std::make_shared<QPointF>(-1, -1);
    const auto show = [readout, place, &probe] {
        const auto color = probe.colorAt(*place);
        const auto light = probe.lightAt(*place);
        readout->setText(!color ? QString()
                                : QString("<span style='color: %1'>■</span> %1").arg(color->name()) +
                                      (light ? QObject::tr(" · light %1").arg(*light, 0, 'f', 2) : QString()));
    };
    QObject::connect(&probe, &Probe::changed, readout, show);
    QObject::connect(&viewport, &Viewport::hovered, readout, [place, show](QPointF at) {
        *place = at;
        show();
    });
    return readout;
}

/// Why the viewport cannot draw, and then the look's problems.
QLabel* makeWarning(const Document& document, const Viewport& viewport) {
    QLabel* warning = makeLabel({}, "warning");
    const auto failures = std::make_shared<QStringList>();
    const auto show = [warning, failures, &document] {
        const QStringList lines =
            *failures + (document.problems() | std::views::transform(&Error::message) | std::ranges::to<QStringList>());
        const QString first = warning->fontMetrics().elidedText(lines.value(0), Qt::ElideMiddle, 520);
        warning->setText(lines.size() > 1 ? StatusBar::tr("%1 (and %2 more)").arg(first).arg(lines.size() - 1) : first);
        warning->setToolTip(tipOf(lines.mid(0, 30).join('\n')));
    };
    QObject::connect(&document, &Document::problemsChanged, warning, show);
    QObject::connect(&viewport, &Viewport::failed, warning, [failures, show](const QString& reason) {
        *failures = {reason};
        show();
    });
    QObject::connect(&viewport, &Viewport::recovered, warning, [failures, show] {
        failures->clear();
        show();
    });
    return warning;
}

} // namespace

StatusBar::StatusBar(Document& document, Files& files, Viewport& viewport) {
    constexpr int noticeTime = 8000;
    setSizeGripEnabled(false);
    auto* progress = new QProgressBar;
    progress->setFixedWidth(160);
    progress->setTextVisible(false);
    auto* cancel = new QToolButton;
    cancel->setObjectName("cancelOpening");
    cancel->setText(tr("Cancel"));
    connect(cancel, &QToolButton::clicked, &files, &Files::cancelOpening);
    auto* figures = new QLabel;
    figures->setContentsMargins(8, 0, 8, 0);
    addPermanentWidget(makeWarning(document, viewport));
    addPermanentWidget(progress);
    addPermanentWidget(cancel);
    addPermanentWidget(makeReadout(document.probe(), viewport));
    addPermanentWidget(figures);
    progress->hide();
    cancel->hide();

    connect(&files, &Files::progressed, this, [=, this, &files](const QString& task, int percent) {
        cancel->setVisible(!task.isEmpty() && files.isOpening());
        progress->setVisible(!task.isEmpty());
        progress->setMaximum(percent < 0 ? 0 : 100);
        progress->setValue(percent);
        showMessage(task);
    });
    connect(&files, &Files::noticed, this, [this](const QString& text) { showMessage(text, noticeTime); });
    connect(&document, &Document::refused, this, [this](const Error& reason) {
        showMessage(reason.message, noticeTime);
        QToolTip::showText(QCursor::pos(), tipOf(reason.message), this, {}, noticeTime);
    });
    connect(&viewport, &Viewport::frameTimed, this, [figures, &document](double milliseconds) {
        figures->setText(tr("%L1 triangles · %2 ms").arg(document.scene()->triangleCount()).arg(qRound(milliseconds)));
    });
}

} // namespace celsmith
