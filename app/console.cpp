#include "app/console.h"

#include <QTextStream>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace celsmith {

void prepareConsole() {
#ifdef Q_OS_WIN
    static const UINT shellsCodePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(shellsCodePage); });
#endif
}

void printError(const QString& message) {
    QTextStream(stderr) << "celsmith: " << QString(message).replace('\n', ' ') << '\n';
#ifdef Q_OS_WIN
    if (!GetStdHandle(STD_ERROR_HANDLE)) {
        MessageBoxW(nullptr, message.toStdWString().c_str(), L"Celsmith", MB_ICONERROR);
    }
#endif
}

} // namespace celsmith
