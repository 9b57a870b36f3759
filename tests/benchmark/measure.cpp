#include "tests/benchmark/measure.h"

#include "tests/support/test.h"

#include <QElapsedTimer>
#include <QProcess>
#include <QTextStream>

namespace celsmith {

double millisecondsOf(const std::function<void()>& work) {
    QElapsedTimer timer;
    timer.start();
    work();
    return double(timer.nsecsElapsed()) / 1e6;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

ProgramRun runProgram(const QString& program, const QStringList& arguments, QDeadlineTimer patience) {
    static const QRegularExpression peak(R"(VmHWM:\s*(\d+))");
    ProgramRun run;
    QProcess process;
    run.milliseconds = millisecondsOf([&] {
        process.start(program, arguments);
        while (process.state() != QProcess::NotRunning && !process.waitForFinished(20) && !patience.hasExpired()) {
            run.peakMegabytes =
                std::max(run.peakMegabytes,
                         peak.match(QString::fromLatin1(bytesOf(QString("/proc/%1/status").arg(process.processId()))))
                                 .captured(1)
                                 .toDouble() /
                             1024);
        }
    });
    if (process.state() != QProcess::NotRunning) {
        process.kill();
        process.waitForFinished();
        return run;
    }
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0) {
        qFatal("%s failed: %s", qPrintable(program), process.readAllStandardError().right(2000).constData());
    }
    run.output = QString::fromUtf8(process.readAllStandardOutput());
    return run;
}

void report(const QString& measure, const QString& result) {
    QTextStream(stdout) << "| " << measure << " | " << result << " |\n";
}

QString ratioText(double ours, double theirs, const QString& unit) {
    const auto text = [](double value) { return QString::number(value, 'f', value < 10 ? 2 : 0); };
    return QString("%1 against %2 %3: **%4×**").arg(text(ours), text(theirs), unit).arg(ours / theirs, 0, 'f', 2);
}

} // namespace celsmith
