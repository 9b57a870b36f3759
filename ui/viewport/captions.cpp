#include "ui/viewport/captions.h"

#include "core/look/views.h"
#include "ui/viewport/engine_picture.h"
#include "ui/viewport/navigation.h"

#include <QStyle>

namespace celsmith {

Captions::Captions(Document& document, const Navigation& navigation, const EnginePicture& engine, QWidget* viewport)
    : QObject(viewport), m_document(document), m_navigation(navigation), m_engine(engine), m_viewport(viewport),
      m_before(addCaption("before")), m_after(addCaption("after")), m_prompt(addCaption("prompt")),
      m_steps(addCaption("steps")) {
    m_steps->setAlignment(Qt::AlignRight);
    for (const auto signal :
         {&Document::lookChanged, &Document::selectionChanged, &Document::fileChanged, &Document::viewChanged}) {
        connect(&document, signal, this, &Captions::refresh);
    }
    connect(&document.compare(), &Compare::changed, this, &Captions::refresh);
    connect(&document.picker(), &Picker::changed, this, &Captions::refresh);
    connect(&navigation, &Navigation::toolChanged, this, &Captions::refresh);
    connect(&engine, &EnginePicture::shownOrHidden, this, &Captions::refresh, Qt::QueuedConnection);
}

QLabel* Captions::addCaption(const char* name) {
    auto* label = new QLabel(m_viewport);
    label->setObjectName(name);
    label->setProperty("caption", true);
    label->setTextFormat(Qt::PlainText);
    label->setAttribute(Qt::WA_TransparentForMouseEvents);
    label->hide();
    return label;
}

void Captions::showSteps(const StepTimes& steps) {
    QStringList lines;
    for (const auto& [name, milliseconds] : steps) {
        lines << tr("%1   %2 ms").arg(name).arg(milliseconds, 0, 'f', 1);
    }
    m_steps->setText(lines.join('\n'));
    refresh();
}

void Captions::refresh() {
    const Compare& compare = m_document.compare();
    const Picker& picker = m_document.picker();
    const Node* light = m_navigation.movesLights() ? handledLight(m_document.look(), m_document.selection()) : nullptr;
    m_before->setText(m_engine.isVisible()                    ? m_engine.label()
                      : compare.isOn() || compare.isFlipped() ? compare.label(compare.side(Compare::Before))
                                                              : QString());
    m_after->setText(compare.isOn() && !compare.isFlipped() ? compare.label(compare.side(Compare::After))
                     : m_document.view() != "final"         ? viewLabel(m_document.view())
                                                            : QString());
    m_prompt->setText(
        picker.isAsking()           ? tr("%1 Escape stops.").arg(picker.prompt())
        : m_document.isPreviewing() ? tr("Preview")
        : light ? tr("Drag to swing %1, click a surface to aim it, Shift-drag to turn the rig.").arg(light->id)
                : QString());
    for (const auto& [label, corner] :
         {std::pair(m_before, Qt::AlignTop | Qt::AlignLeft),
          {m_after, compare.mode() == Split::Down ? Qt::AlignBottom | Qt::AlignLeft : Qt::AlignTop | Qt::AlignRight},
          {m_prompt, Qt::AlignBottom | Qt::AlignHCenter},
          {m_steps, Qt::AlignBottom | Qt::AlignRight}}) {
        label->setVisible(!label->text().isEmpty());
        label->setGeometry(QStyle::alignedRect(Qt::LeftToRight, corner, label->sizeHint(),
                                               m_viewport->contentsRect().adjusted(10, 10, -10, -10)));
    }
}

} // namespace celsmith
