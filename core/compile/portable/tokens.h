#pragma once

#include <QStringList>

#include <vector>

namespace celsmith {

/// Thrown within the parser, with the place in its message.
struct SourceError {
    QString message;
};

struct Token {
    enum class Kind { Word, Number, Symbol, End };

    Kind kind = Kind::End;
    QString text;
    int line = 0;
    int indent = 0;         ///< 0 unless it begins a line.
    QStringList linesAbove; ///< The comments and blank lines since the token before it.
};

/// The tokens of one file, and a place among them.
class Tokens {
public:
    Tokens(QString file, const QString& source);

    const Token& peek() const { return m_tokens[std::min(position, m_tokens.size() - 1)]; }
    const Token& take();
    /// Takes the next token only if it is that one.
    bool accept(const QString& text);
    void expect(const QString& text);
    QString placeOf(const Token& token) const { return m_file + ':' + QString::number(token.line); }
    [[noreturn]] void fail(const Token& at, const QString& cause) const;

    size_t position = 0;

private:
    QString m_file;
    std::vector<Token> m_tokens;
};

} // namespace celsmith
