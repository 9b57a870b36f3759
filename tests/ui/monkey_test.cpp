#include "core/compile/compiled_scene.h"
#include "core/import/import.h"
#include "core/look/io/look_file.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"
#include "ui/controls/value_widget.h"

#include <QComboBox>
#include <QDockWidget>
#include <QInputDialog>
#include <QMenu>
#include <QRandomGenerator>
#include <QSignalSpy>

using namespace celsmith;

namespace {

/// Uses whatever the window offers, at random. It cancels every question but for a name.
class Monkey {
public:
    Monkey(Studio& studio, quint32 seed) : m_studio(studio), m_random(seed) {
        m_answers.callOnTimeout([this] { answer(); });
        m_answers.start(5);
    }

    void step() {
        const std::array deeds{&Monkey::command,        &Monkey::command,      &Monkey::dragInViewport,
                               &Monkey::dragInViewport, &Monkey::dragOnCanvas, &Monkey::select,
                               &Monkey::dragValue,      &Monkey::dragValue,    &Monkey::pressButton,
                               &Monkey::pressButton,    &Monkey::choose,       &Monkey::applyPreset,
                               &Monkey::showPanel,      &Monkey::paint};
        (this->*deeds[size_t(m_random.bounded(int(deeds.size())))])();
        QTest::qWait(m_random.bounded(12));
        while (QApplication::activeModalWidget() || QApplication::activePopupWidget()) {
            QTest::qWait(5);
        }
    }

private:
    /// These would end the test, or start another program.
    static bool isOutOfBounds(QString text) {
        return text.remove('&').contains(QRegularExpression("Quit|Show Your Folder|Compare with"));
    }

    template <typename Widget>
    Widget* anyShown() {
        QList<Widget*> widgets = m_studio.window.findChildren<Widget*>();
        widgets.removeIf([this](const Widget* it) {
            return it->visibleRegion().isEmpty() || !it->isEnabled() || it->window() != &m_studio.window;
        });
        return widgets.value(m_random.bounded(int(std::max<qsizetype>(widgets.size(), 1))));
    }
    QPoint placeIn(const QWidget& widget) {
        return {m_random.bounded(widget.width()), m_random.bounded(widget.height())};
    }
    void triggerOneOf(QList<QAction*> actions) {
        actions.removeIf([](const QAction* it) {
            return !it->isEnabled() || !it->isVisible() || it->menu() || isOutOfBounds(it->text());
        });
        if (!actions.isEmpty()) {
            QAction* action = actions[m_random.bounded(int(actions.size()))];
            qCDebug(log()) << action->text();
            action->trigger();
        }
    }
    static const QLoggingCategory& log() {
        static const QLoggingCategory category("monkey", QtInfoMsg);
        return category;
    }

    void answer() {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            if (popup->inherits("QMenu")) {
                // From the event loop, since it may ask a question in turn.
                QTimer::singleShot(0, popup, [this, popup] { triggerOneOf(popup->actions()); });
            }
            popup->close();
        } else if (auto* question = qobject_cast<QInputDialog*>(QApplication::activeModalWidget())) {
            question->setTextValue(QStringList{"night", "夜 2", "a/b.c", "%1 \"", ""}[m_random.bounded(5)]);
            question->accept();
        } else if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
            dialog->close();
        }
    }

    void command() { triggerOneOf(m_studio.window.findChildren<QAction*>()); }
    void dragIn(QWidget& widget) {
        const auto button =
            std::array{Qt::LeftButton, Qt::LeftButton, Qt::RightButton, Qt::MiddleButton}[size_t(m_random.bounded(4))];
        const QPoint from = placeIn(widget);
        drag(&widget, from, m_random.bounded(2) == 0 ? from : placeIn(widget), button);
    }
    void dragInViewport() { dragIn(m_studio.viewport); }
    void dragOnCanvas() { dragIn(m_studio.canvas); }
    void paint() {
        m_studio.document.brush().setOn(true);
        m_studio.viewport.navigation().frame();
        const QPoint middle = m_studio.viewport.rect().center();
        drag(&m_studio.viewport, middle, middle + placeIn(m_studio.viewport) / 10);
    }
    void select() {
        const std::vector<Node>& nodes = m_studio.look().nodes;
        const Node node = nodes[size_t(m_random.bounded(int(nodes.size())))];
        m_studio.document.select(node.material, {node.id});
    }
    void dragValue() {
        if (auto* widget = anyShown<ValueWidget>()) {
            const QPoint from = placeIn(*widget);
            drag(widget, from, placeIn(*widget));
        }
    }
    void pressButton() {
        if (auto* button = anyShown<QAbstractButton>(); button && !button->inherits("QDockWidgetTitleButton")) {
            qCDebug(log()) << button->text() << button->accessibleName();
            QTest::mouseClick(button, Qt::LeftButton);
        }
    }
    void choose() {
        if (auto* box = anyShown<QComboBox>()) {
            QTest::keyClick(box, m_random.bounded(3) == 0 ? Qt::Key_Up : Qt::Key_Down);
        }
    }
    void applyPreset() {
        const Preset& preset = builtInPresets()[size_t(m_random.bounded(int(builtInPresets().size())))];
        qCDebug(log()) << preset.name;
        m_studio.document.applyPreset(preset.name, preset.contents);
    }
    void showPanel() {
        const QList<QDockWidget*> docks = m_studio.window.findChildren<QDockWidget*>();
        docks[m_random.bounded(int(docks.size()))]->raise();
    }

    Studio& m_studio;
    QRandomGenerator m_random;
    QTimer m_answers;
};

} // namespace

/// `QT_LOGGING_RULES=monkey.debug=true` prints what it does.
class MonkeyTest : public QObject {
    Q_OBJECT

private slots:
    void leavesALookThatDrawsSavesAndUndoes_data() {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= (isFullRun() ? 20 : 1); ++seed) {
            QTest::addRow("%d", seed) << seed;
        }
    }
    void leavesALookThatDrawsSavesAndUndoes() {
        QFETCH(int, seed);
        Studio studio;
        Document& document = studio.document;
        document.reset(must(findLook("anime")), must(importModel({})), {});
        const QSignalSpy failures(&studio.viewport, &Viewport::failed);
        Look first = studio.look();
        const QObject context;
        connect(&document, &Document::replaced, &context,
                [&] { QTimer::singleShot(0, &context, [&] { first = studio.look(); }); });
        {
            Monkey monkey(studio, quint32(seed));
            for (int step = 0; step < 250; ++step) {
                monkey.step();
                QVERIFY(!document.isInGesture());
                must(checkLook(studio.look()));
                const QByteArray saved = printLook(document.snapshot(), {});
                QCOMPARE(printLook(must(parseLook(saved, {})), {}), saved);
            }
        }
        for (const Error& problem : document.problems()) {
            QVERIFY2(!problem.message.contains("shader"), qPrintable(problem.message));
        }
        QCOMPARE(failures.size(), 0);
        QCOMPARE_GT(document.undoStack().count(), 0);
        document.undoStack().setIndex(0);
        QCOMPARE(printLook(studio.look(), {}), printLook(first, {}));
    }
};

CELSMITH_TEST(MonkeyTest)
#include "monkey_test.moc"
