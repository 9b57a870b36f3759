#include "ui/dialogs/blender_dialog.h"

#include "core/base/blender.h"
#include "core/base/files.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

namespace celsmith {
namespace {

QLabel* paragraphOf(const QString& text) {
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QString stateOfBlender() {
    const QString program = blenderProgram();
    if (program.isEmpty()) {
        return QObject::tr("Blender was not found. It is needed to open .blend, USD and Alembic files.");
    }
    if (QStandardPaths::findExecutable(program).isEmpty()) {
        return QObject::tr("%1 is not a program.").arg(program);
    }
    return (qEnvironmentVariableIsSet("CELSMITH_BLENDER")
                ? QObject::tr("CELSMITH_BLENDER names %1, and comes before this setting.")
                : QObject::tr("%1 opens .blend, USD and Alembic files."))
        .arg(program);
}

void saveBlenderExtension(Files& files, QWidget* dialog) {
    const QString name = "celsmith-blender.zip";
    const QString path = QFileDialog::getSaveFileName(dialog, QObject::tr("Save the Blender Extension"),
                                                      QDir::home().filePath(name), "*.zip");
    if (path.isEmpty()) {
        return;
    }
    const auto saved = readBytes(installedFile(name), 1 << 20).and_then(std::bind_front(writeAtomically, path));
    if (saved) {
        emit files.noticed(QObject::tr("Saved %1").arg(path));
    } else {
        files.report(QObject::tr("Cannot Save the Extension"), saved.error().message);
    }
}

} // namespace

void showBlenderDialog(Files& files, QWidget* window) {
    auto* dialog = new QDialog(window);
    dialog->setObjectName("blender");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QObject::tr("Blender"));
    dialog->setMinimumWidth(480);

    auto* program = new QLineEdit(QSettings().value("blender").toString());
    program->setAccessibleName(QObject::tr("Blender program"));
    program->setPlaceholderText(QObject::tr("The one on the path"));
    auto* browse = new QPushButton(QObject::tr("Browse…"));
    QLabel* state = paragraphOf(stateOfBlender());
    auto* save = new QPushButton(QObject::tr("Save the Extension…"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    for (QPushButton* button : {browse, save}) {
        button->setAutoDefault(false);
    }

    auto* row = new QHBoxLayout;
    row->addWidget(program, 1);
    row->addWidget(browse);
    auto* form = new QFormLayout(dialog);
    form->addRow(QObject::tr("Program"), row);
    form->addRow({}, state);
    form->addRow(QObject::tr("Extension"), save);
    form->addRow({}, paragraphOf(QObject::tr("It sends Blender's selection here, and applies looks there. Drop the "
                                             "file on Blender's window to install it.")));
    form->addRow(buttons);

    QObject::connect(program, &QLineEdit::textChanged, dialog, [state](const QString& path) {
        path.isEmpty() ? QSettings().remove("blender") : QSettings().setValue("blender", path);
        state->setText(stateOfBlender());
    });
    QObject::connect(browse, &QPushButton::clicked, dialog, [dialog, program] {
        const QString path = QFileDialog::getOpenFileName(dialog, QObject::tr("Where Is the Blender Program?"));
        program->setText(path.isEmpty() ? program->text() : path);
    });
    QObject::connect(save, &QPushButton::clicked, dialog, [&files, dialog] { saveBlenderExtension(files, dialog); });
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace celsmith
