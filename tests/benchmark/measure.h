#pragma once

#include <QDeadlineTimer>
#include <QString>

#include <functional>
#include <vector>

namespace celsmith {

double millisecondsOf(const std::function<void()>& work);
double median(std::vector<double> values);

struct ProgramRun {
    double milliseconds = 0;
    double peakMegabytes = 0;
    QString output;
};

/// The memory is read from Linux's /proc. A program that outlasts `patience` is ended, and gives no output.
ProgramRun runProgram(const QString& program, const QStringList& arguments,
                      QDeadlineTimer patience = QDeadlineTimer::Forever);

/// A row of the Markdown table.
void report(const QString& measure, const QString& result);
QString ratioText(double ours, double theirs, const QString& unit);

} // namespace celsmith
