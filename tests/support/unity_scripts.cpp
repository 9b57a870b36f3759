#include "tests/support/unity_scripts.h"

#include "tests/support/test.h"

#include <QDir>
#include <QProcess>
#include <QStandardPaths>

namespace celsmith {
namespace {

QString dotnetProgram() {
    QStringList folders;
    // Conda keeps it out of its `bin`.
    for (const QString& folder : qEnvironmentVariable("PATH").split(QDir::listSeparator())) {
        folders << folder << folder + "/../lib/dotnet";
    }
    return QFileInfo(QStandardPaths::findExecutable("dotnet", folders)).canonicalFilePath();
}

/// The last entry of a folder that holds versions, or empty. A relative path starts at the .NET installation.
QString dotnetVersionIn(const QString& path) {
    const QDir folder(QFileInfo(dotnetProgram()).dir().filePath(path));
    const QStringList versions = folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name);
    return versions.isEmpty() ? QString() : folder.filePath(versions.last());
}

QStringList filesEndingIn(const QString& folder, const QString& suffix) {
    return QDir(folder).entryInfoList({'*' + suffix}) | std::views::transform(&QFileInfo::filePath) |
           std::ranges::to<QStringList>();
}

Result<QString> runDotnet(const QStringList& arguments, const QString& folder) {
    QProcess dotnet;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    environment.insert("DOTNET_EnableDiagnostics", "0");
    dotnet.setProcessEnvironment(environment);
    dotnet.setProcessChannelMode(QProcess::MergedChannels);
    dotnet.setWorkingDirectory(folder);
    dotnet.start(dotnetProgram(), arguments);
    const bool ended = dotnet.waitForFinished(300'000);
    const QString output = QString::fromUtf8(dotnet.readAll());
    return ended && dotnet.exitStatus() == QProcess::NormalExit && dotnet.exitCode() == 0 ? Result<QString>(output)
                                                                                          : failure(output);
}

/// Makes NAME.dll in the scratch folder, from the scripts in `folder`.
Result<> compileAssembly(const QString& name, const QString& folder, const QStringList& references,
                         const QString& language = "latest") {
    QStringList arguments{dotnetVersionIn("sdk") + "/Roslyn/bincore/csc.dll", "-nologo", "-warnaserror",
                          "-langversion:" + language};
    arguments << (name == "game" ? "-target:exe" : "-target:library") << "-out:" + name + ".dll";
    const QString framework = dotnetVersionIn(dotnetVersionIn("packs/Microsoft.NETCore.App.Ref") + "/ref");
    for (const QString& library : filesEndingIn(framework, ".dll") + references) {
        arguments << "-reference:" + library;
    }
    return runDotnet(arguments + filesEndingIn(folder, ".cs"), scratch({})).transform([](const QString&) {});
}

/// Gives the project's folder.
QString writeUnityProject(const Export& made) {
    static int projects = 0;
    const QString project = scratch(QString("unity%1").arg(++projects));
    must(writeExport(made, project + "/Packages/look"));
    return project;
}

QString unityStandIns(const char* folder) {
    return QString(CELSMITH_SOURCE "/tests/engines/unity/") + folder;
}

/// Makes NAME_runtime.dll and NAME_editor.dll.
Result<> compilePackage(const Export& made, const QString& name) {
    if (!QFile::exists(scratch("editor.dll"))) {
        must(compileAssembly("engine", unityStandIns("engine"), {}));
        must(compileAssembly("editor", unityStandIns("editor"), {"engine.dll"}));
    }
    const QString package = writeUnityProject(made) + "/Packages/look/";
    const QString unitysLanguage = "9";
    return compileAssembly(name + "_runtime", package + "Runtime", {"engine.dll"}, unitysLanguage).and_then([&] {
        return compileAssembly(name + "_editor", package + "Editor",
                               {"engine.dll", "editor.dll", name + "_runtime.dll"}, unitysLanguage);
    });
}

} // namespace

bool hasDotnet() {
    return !dotnetProgram().isEmpty() && !dotnetVersionIn("sdk").isEmpty();
}

Result<> compileUnityScripts(const Export& made) {
    return compilePackage(made, "tried");
}

Json runInUnityStandIn(const Export& made, const QStringList& call, const QMap<QString, QByteArray>& beside) {
    if (!QFile::exists(scratch("game.dll"))) {
        must(compilePackage(made, "look"));
        must(compileAssembly("game", unityStandIns("game"),
                             {"engine.dll", "editor.dll", "look_runtime.dll", "look_editor.dll"}));
        const QString version = QFileInfo(dotnetVersionIn("shared/Microsoft.NETCore.App")).fileName();
        const Json framework{{"name", "Microsoft.NETCore.App"}, {"version", version}};
        writeScratch("game.runtimeconfig.json", printJson({{"runtimeOptions", {{"framework", framework}}}}));
    }
    const QString project = writeUnityProject(made);
    for (const auto& [name, bytes] : beside.asKeyValueRange()) {
        writeScratch(QFileInfo(project).fileName() + '/' + name, bytes);
    }
    return must(runDotnet(QStringList(scratch("game.dll")) + call, project).and_then(parseJson));
}

} // namespace celsmith
