#include "ui/controls/value_gesture.h"

#include "core/import/images.h"
#include "core/import/texture_search.h"
#include "core/look/groups/retyping.h"
#include "core/shot/model_setup.h"
#include "ui/controls/color_popup.h"
#include "ui/controls/popup.h"
#include "ui/controls/value_painter.h"

#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QVBoxLayout>

namespace celsmith {
namespace {

double span(const Port& port) {
    return port.sliderRange.y - port.sliderRange.x;
}

double withinRange(const Port& port, double number) {
    return std::get<double>(*fittedValue(port, number, port));
}

/// To about a thousandth of the slider, so that files hold 0.53 and not 0.5312871.
double tidied(const Port& port, double number) {
    const double scale = std::pow(10, 3 - std::round(std::log10(span(port))));
    return withinRange(port, std::round(number * scale) / scale);
}

void typeNumber(const ValueAccess& access, const QRect& rect, QWidget* host) {
    auto* popup = new Popup(host);
    auto* field = new QLineEdit(numberText(std::get<double>(access.get())));
    field->setAccessibleName(access.port.label);
    auto* layout = new QVBoxLayout(popup);
    layout->setContentsMargins({});
    layout->addWidget(field);
    popup->resize(rect.size());
    QObject::connect(field, &QLineEdit::returnPressed, popup, &QWidget::close);
    QObject::connect(popup, &Popup::closed, popup, [access, field](bool cancelled) {
        bool isNumber = false;
        const double number = field->text().remove(access.port.unit).replace(',', '.').toDouble(&isNumber);
        if (cancelled || !field->isModified()) {
            return;
        }
        if (isNumber && std::isfinite(number)) {
            access.set(withinRange(access.port, number));
        } else {
            emit access.document->refused(QObject::tr("\"%1\" is not a number").arg(field->text()));
        }
    });
    popup->showAt(rect.topLeft());
    field->selectAll();
    field->setFocus();
}

void pickChoice(const ValueAccess& access, const QRect& rect, QWidget* host) {
    QMenu* menu = transientMenu(host);
    for (const QString& choice : access.port.choices) {
        QAction* action =
            menu->addAction(menuText(choiceText(access.port, choice)), host, [access, choice] { access.set(choice); });
        action->setCheckable(true);
        action->setChecked(choice == std::get<QString>(access.get()));
    }
    menu->setMinimumWidth(rect.width());
    menu->popup(rect.bottomLeft());
}

void browse(const ValueAccess& access, QWidget* host) {
    const QString current = std::get<QString>(access.get());
    const QString start = current.isEmpty() ? QFileInfo(access.document->look().model.value_or("")).path() : current;
    const QString patterns = imageFilePatterns().join(' ');
    const QString path = QFileDialog::getOpenFileName(host->window(), QObject::tr("Choose an Image"), start,
                                                      QObject::tr("Images (%1)").arg(patterns));
    if (!path.isEmpty()) {
        access.set(path);
    }
}

void pickFile(const ValueAccess& access, const QRect& rect, QWidget* host) {
    constexpr int mostOffered = 30;
    const auto& scene = access.document->scene();
    const QStringList unused =
        scene ? unusedTextures(scene->path, imageFiles(access.document->look(), *scene)) : QStringList();
    QMenu* menu = transientMenu(host);
    menu->addAction(QObject::tr("Browse…"), access.document,
                    [access, window = host->window()] { browse(access, window); });
    menu->addAction(QObject::tr("None"), access.document, [access] { access.set(QString()); });
    if (!unused.isEmpty()) {
        menu->addSeparator();
        menu->addAction(QObject::tr("Unused, beside the model"))->setEnabled(false);
    }
    for (const QString& path : unused.mid(0, mostOffered)) {
        menu->addAction(menuText(QFileInfo(path).fileName()), access.document, [access, path] { access.set(path); });
    }
    menu->popup(rect.bottomLeft());
}

} // namespace

ValueGesture::ValueGesture(ValueAccess access, const QRect& rect, QPointF press)
    : m_access(std::move(access)), m_rect(rect), m_lastX(press.x()) {}

ValueGesture::~ValueGesture() {
    if (m_sliding) {
        m_access.document->endGesture();
    }
}

void ValueGesture::drag(QPointF to, Qt::KeyboardModifiers modifiers) {
    constexpr double slack = 3;
    const Port& port = m_access.port;
    if (port.type != PortType::Number || (!m_sliding && std::abs(to.x() - m_lastX) < slack)) {
        return;
    }
    if (!m_sliding) {
        m_sliding = std::get<double>(m_access.get());
        m_access.document->beginGesture();
    }
    const double moved = (to.x() - std::exchange(m_lastX, to.x())) / m_rect.width() * span(port);
    // A value that was typed past the slider's end does not jump back to it.
    m_sliding = std::clamp(*m_sliding + moved * (modifiers.testFlag(Qt::ShiftModifier) ? 0.1 : 1),
                           std::min(port.sliderRange.x, *m_sliding), std::max(port.sliderRange.y, *m_sliding));
    m_access.set(tidied(port, *m_sliding));
}

void ValueGesture::release(QWidget* host) {
    if (!m_sliding) {
        openEditor(m_access, m_rect, host);
    }
}

void openEditor(const ValueAccess& access, const QRect& screenRect, QWidget* host) {
    switch (access.port.type) {
    case PortType::Number:
        return typeNumber(access, screenRect, host);
    case PortType::Color:
        return (new ColorPopup(access, host))->showAt(screenRect.bottomLeft());
    case PortType::Switch:
        return access.set(!std::get<bool>(access.get()));
    case PortType::Choice:
        return pickChoice(access, screenRect, host);
    case PortType::File:
        return pickFile(access, screenRect, host);
    default:
        return;
    }
}

void nudge(const ValueAccess& access, int steps) {
    const Port& port = access.port;
    if (port.type == PortType::Number) {
        access.set(
            tidied(port, std::get<double>(access.get()) + steps * (port.step > 0 ? port.step : span(port) / 100)));
    }
}

} // namespace celsmith
