#include "app/job.h"
#include "ui/controls/theme.h"
#include "ui/shell/main_window.h"
#include "ui/shell/open_requests.h"

#include <QApplication>

namespace celsmith {
namespace {

Outcome<> showWindow(const QCommandLineParser& parser) {
    return readBackend(parser).and_then([&](QRhi::Implementation backend) {
        // Opening a device first chooses the best one, and fails with a message instead of an empty window.
        return orFail(Device::open(backend).transform([](const auto&) {})).transform([&] {
            theme::apply();
            MainWindow window(backend);
            OpenRequests requests(window.files());
            window.show();
            if (!window.recovery().offer()) {
                window.files().open(parser.positionalArguments().value(0));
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
