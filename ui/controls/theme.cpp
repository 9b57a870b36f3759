#include "ui/controls/theme.h"

#include "core/base/template.h"

#include <QApplication>
#include <QPalette>
#include <QProxyStyle>

namespace celsmith::theme {
namespace {

class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* more) const override {
        switch (hint) {
        case SH_ComboBox_AllowWheelScrolling:
            // Or scrolling a panel would edit each list that passes under the pointer.
            return 0;
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        default:
            return QProxyStyle::styleHint(hint, option, widget, more);
        }
    }

    /// Fusion's arrows, in the file dialog, are black.
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override {
        static const QMap<StandardPixmap, QString> own{
            {SP_ArrowBack, "back"}, {SP_ArrowForward, "forward"}, {SP_FileDialogToParent, "up"}};
        return own.contains(which) ? icon(own[which]) : QProxyStyle::standardIcon(which, option, widget);
    }
};

} // namespace

void apply() {
    QApplication::setStyle(new Style);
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
    qApp->setStyleSheet(Template::builtIn("resources/theme.qss")
                            .fill({{"canvas", canvas.name()},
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

QColor categoryColor(const QString& category) {
    static const QMap<QString, QColor> colors{
        {"Input", {0x8a, 0x4b, 0x55}},       {"Shading", {0x36, 0x74, 0x58}}, {"Material", {0x36, 0x74, 0x58}},
        {"Outline", {0x65, 0x4e, 0x8c}},     {"Light", {0x8a, 0x6c, 0x2e}},   {"Utility", {0x3b, 0x62, 0x80}},
        {"Scene", {0x3b, 0x62, 0x80}},       {"Screen", {0x2f, 0x72, 0x7c}},  {"Character", {0x8c, 0x4a, 0x78}},
        {"Environment", {0x55, 0x74, 0x36}}, {"Pattern", {0x85, 0x55, 0x36}}, {"Group", {0x5c, 0x64, 0x70}},
        {"Own", {0x48, 0x55, 0x9c}}};
    return colors.value(category, fill.lighter(115));
}

} // namespace celsmith::theme
