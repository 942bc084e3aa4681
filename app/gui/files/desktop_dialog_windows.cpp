#include <fmt/format.h>
#include <windows.h>
// It needs windows.h first.
#include <commdlg.h>

#include "app/gui/files/desktop_dialog.h"
#include "render/base/paths.h"
#include "render/base/wide_text.h"

namespace juliascope {

DialogReply ask_desktop(const DialogRequest& request, const std::atomic<bool>& /*cancel*/) {
    const std::filesystem::path start =
        full_path(request.suggestion.empty() ? "./" : request.suggestion);
    const std::wstring title = wide_text(request.title);
    const std::wstring folder = start.parent_path().wstring();
    const std::wstring extension = start.extension().wstring();
    std::wstring name = start.filename().wstring();
    name.resize(32768);  // The longest path.

    // Pairs of a label and a pattern, each ended by a null.
    std::wstring filter = std::wstring(L"All files") + L'\0' + L"*.*" + L'\0';
    OPENFILENAMEW dialog{};
    if (request.saving && !extension.empty()) {
        filter = L"*" + extension + L'\0' + L"*" + extension + L'\0' + filter;
        dialog.lpstrDefExt = extension.c_str() + 1;
    }
    dialog.lStructSize = sizeof dialog;
    dialog.hwndOwner = GetActiveWindow();
    dialog.lpstrTitle = title.c_str();
    dialog.lpstrInitialDir = folder.c_str();
    dialog.lpstrFilter = filter.c_str();
    dialog.lpstrFile = name.data();
    dialog.nMaxFile = static_cast<DWORD>(name.size());
    dialog.Flags = OFN_EXPLORER | OFN_HIDEREADONLY | OFN_NOCHANGEDIR | OFN_PATHMUSTEXIST |
                   (request.saving ? OFN_OVERWRITEPROMPT : OFN_FILEMUSTEXIST);

    if ((request.saving ? GetSaveFileNameW(&dialog) : GetOpenFileNameW(&dialog)) != 0)
        return {std::filesystem::path(dialog.lpstrFile).string(), ""};
    const DWORD error = CommDlgExtendedError();
    return {"", error == 0 ? "" : fmt::format("Windows' dialog failed with error {:#x}.", error)};
}

}  // namespace juliascope
