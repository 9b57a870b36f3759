#include "app/arguments.h"
#include "app/bundle.h"
#include "app/console.h"
#include "core/base/text.h"
#include "core/compile/own/own_folders.h"
#include "render/gpu/device.h"

#include <QApplication>
#include <QFileInfo>

#include <algorithm>

using namespace celsmith;

namespace {

QString overview(const std::vector<Command>& commands) {
    QString text = "Look development for toon rendering.\n";
    for (const Command& command : commands) {
        text += QString("\n  celsmith %1 %2")
                    .arg((command.name + ' ' + command.operand).trimmed(), -17)
                    .arg(command.summary);
    }
    return text + "\n\nEach command has its own --help.";
}

std::unique_ptr<QCoreApplication> makeApplication(Command::Needs needs, int& argc, char** argv) {
    if (needs == Command::Needs::Nothing) {
        return std::make_unique<QCoreApplication>(argc, argv);
    }
    prepareGraphics();
    if (needs == Command::Needs::Graphics) {
        // A DISPLAY that leads nowhere must not stop a render.
        if (QGuiApplication::platformName() == "xcb" && !qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
            qputenv("QT_QPA_PLATFORM", "xcb;wayland;vkkhrdisplay");
        }
        return std::make_unique<QGuiApplication>(argc, argv);
    }
    return std::make_unique<QApplication>(argc, argv);
}

Outcome<> run(int argc, char** argv) {
    // On Windows, the manifest makes these UTF-8.
    QStringList arguments;
    for (int i = 0; i < argc; ++i) {
        arguments << QString::fromLocal8Bit(argv[i]);
    }
    const std::vector<Command> commands{windowCommand(), renderCommand(), exportCommand(),
                                        verifyCommand(), infoCommand(),   benchCommand(),
                                        listCommand(),   manualCommand(), doctorCommand()};
    const QString first = arguments.value(1);
    const auto named = std::ranges::find(commands.begin() + 1, commands.end(), first, &Command::name);
    const Command& command = named == commands.end() ? commands.front() : *named;
    if (named != commands.end()) {
        arguments.removeAt(1);
    } else if (!first.isEmpty() && !first.startsWith('-') && !first.contains('.') && !QFileInfo::exists(first)) {
        QStringList names;
        std::ranges::transform(commands.begin() + 1, commands.end(), std::back_inserter(names), &Command::name);
        return wrongCall("the command " + unknownName(first, names));
    }

    QCommandLineParser parser;
    parser.setApplicationDescription(command.name.isEmpty() ? overview(commands) : command.summary);
    parser.addOptions(command.options);
    parser.addOptions({{{"h", "help"}, "Shows this help."}, {"version", "Shows the version."}});
    parser.addPositionalArgument(command.operand.isEmpty() ? command.name : command.operand, "",
                                 command.name + ' ' + command.operand);
    if (!parser.parse(arguments)) {
        return wrongCall(parser.errorText());
    }
    if (const qsizetype most = command.operand.isEmpty() ? 0 : 1;
        parser.positionalArguments().size() > most && !command.operand.contains("...")) {
        return wrongCall(QString("\"%1\" is one argument too many").arg(parser.positionalArguments()[most]));
    }
    const bool onlyPrints = parser.isSet("help") || parser.isSet("version");
    if (!onlyPrints && command.needs == Command::Needs::Window && !hasDisplay()) {
        return std::unexpected(Refusal{Failed, "there is no display for the window; `celsmith render` needs none"});
    }
    int ownCount = 1;
    const auto application = makeApplication(onlyPrints ? Command::Needs::Nothing : command.needs, ownCount, argv);
    if (onlyPrints) {
        printOut(parser.isSet("help") ? parser.helpText() : "Celsmith " CELSMITH_VERSION "\n");
        return {};
    }
    if (command.needs != Command::Needs::Nothing) {
        adoptBundledFont();
    }
    setOwnNodes(readOwnNodes(ownNodeFolders()));
    return command.run(parser);
}

} // namespace

int main(int argc, char** argv) {
    // Qt and the drivers talk even when all is well. Our own errors do not go through this log.
    if (!qEnvironmentVariableIsSet("CELSMITH_LOG")) {
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type == QtFatalMsg) {
                printError(message);
            }
        });
    }
    prepareConsole();
    adoptBundle();
#ifndef Q_OS_LINUX
    // Without it, Qt keeps no settings on Windows. On Linux it would move the files of earlier releases.
    QCoreApplication::setOrganizationName("Celsmith");
#endif
    QCoreApplication::setApplicationName("Celsmith");
    QGuiApplication::setDesktopFileName("celsmith");
    QCoreApplication::setApplicationVersion(CELSMITH_VERSION);
    const Outcome<> outcome = run(argc, argv);
    if (!outcome) {
        printError(outcome.error().message);
    }
    return outcome ? Done : outcome.error().status;
}
