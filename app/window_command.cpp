#include "app/job.h"
#include "ui/controls/theme.h"
#include "ui/shell/main_window.h"
#include "ui/shell/open_requests.h"
#include "ui/viewport/window_backend.h"

#include <QApplication>

namespace celsmith {
namespace {

Outcome<> showWindow(const QCommandLineParser& parser) {
    return readBackend(parser).and_then([&](QRhi::Implementation wanted) {
        // Trying the device first gives a message instead of an empty window.
        const auto usable = parser.isSet("backend") ? checkWindowBackend(wanted).transform([&] { return wanted; })
                                                    : bestWindowBackend();
        return orFail(usable).transform([&](QRhi::Implementation backend) {
            theme::apply();
            MainWindow window(backend);
            OpenRequests requests(window.files());
            window.show();
            if (const QString path = parser.positionalArguments().value(0); !window.recovery().offer(path)) {
                window.files().open(path);
            }
            QApplication::exec();
        });
    });
}

} // namespace

Command windowCommand() {
    return {"",
            "[MODEL or LOOK]",
            "Opens the window; with no file, on the sample.",
            {backendOption()},
            Command::Needs::Window,
            showWindow};
}

} // namespace celsmith
