#include "ui/theme.h"

#include "core/files.h"
#include "core/text.h"

#include <QApplication>
#include <QPalette>

namespace celsmith::theme {

void apply() {
    QApplication::setStyle("Fusion");
    QPalette palette(text, raised, fill, canvas, raised, text, Qt::white, field, panel);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::Accent, accent);
    palette.setColor(QPalette::HighlightedText, canvas);
    palette.setColor(QPalette::PlaceholderText, dimText);
    palette.setColor(QPalette::AlternateBase, panel);
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, dimText.darker(140));
    }
    QApplication::setPalette(palette);

    QFont font({"Inter", "Segoe UI", "Ubuntu", "Noto Sans", QApplication::font().family()});
    font.setPixelSize(13);
    QApplication::setFont(font);
    QApplication::setWindowIcon(icon("celsmith"));
    qApp->setStyleSheet(fillTemplate(builtInText("resources/theme.qss"), {{"canvas", canvas.name()},
                                                                          {"panel", panel.name()},
                                                                          {"raised", raised.name()},
                                                                          {"field", field.name()},
                                                                          {"fill", fill.name()},
                                                                          {"text", text.name()},
                                                                          {"dim", dimText.name()},
                                                                          {"accent", accent.name()}}));
}

QIcon icon(const QString& name) {
    return QIcon(":/resources/icons/" + name + ".svg");
}

} // namespace celsmith::theme
