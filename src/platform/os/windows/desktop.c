#include "platform/os/desktop.h"

#include "platform/os/windows/spawn.h"

#include <objbase.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DETACHED_VARIABLE "MAKHOS_DETACHED"

// packaging/windows/installer.nsi finds the window by this class.
#define TRAY_CLASS L"MakhosTray"

enum { TRAY_MESSAGE = WM_APP, ICON_RESOURCE = 1, MAX_TEXT_LENGTH = 2048 };

typedef struct {
    WCHAR text[MAX_TEXT_LENGTH];
} WideText;

static WideText convert_to_wide(const char *text) {
    WideText wide = {0};
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.text, MAX_TEXT_LENGTH - 1);
    return wide;
}

static DWORD WINAPI open_target(void *target) {
    HRESULT status = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC,
                                 .lpFile = ((const WideText *)target)->text,
                                 .nShow = SW_SHOWNORMAL};
    ShellExecuteExW(&request);
    if (SUCCEEDED(status))
        CoUninitialize();
    free(target);
    return 0;
}

static HANDLE last_opener;

// A second instance exits at once, and must not do so before the browser has its URL.
static void wait_for_opener(void) {
    enum { TIMEOUT_MS = 10000 };
    WaitForSingleObject(last_opener, TIMEOUT_MS);
}

void desktop_open(const char *target) {
    WideText *wide = malloc(sizeof *wide);
    if (!wide)
        return;
    *wide = convert_to_wide(target);
    for (WCHAR *at = wide->text; *at && !strstr(target, "://"); at++)
        *at = *at == L'/' ? L'\\' : *at;
    HANDLE previous =
        InterlockedExchangePointer(&last_opener, CreateThread(NULL, 0, open_target, wide, 0, NULL));
    if (previous)
        CloseHandle(previous);
    else
        (void)atexit(wait_for_opener);
}

const char *desktop_get_language(void) {
    static char language[16];
    // Many Thai computers have English menus, and a Thai regional format.
    bool is_english = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_ENGLISH;
    GetLocaleInfoA(is_english ? LOCALE_USER_DEFAULT : GetUserDefaultUILanguage(),
                   LOCALE_SISO639LANGNAME, language, sizeof language);
    return language;
}

bool desktop_restart_detached(const char *command) {
    DWORD processes[2];
    if (GetConsoleProcessList(processes, 2) > 1)
        return false;
    char path[MAX_TEXT_LENGTH] = "";
    char line[2 * MAX_TEXT_LENGTH];
    GetModuleFileNameA(NULL, path, sizeof path);
    (void)snprintf(line, sizeof line, "\"%s\" %s", path, command);
    Spawned child;
    return spawn_process(&(SpawnOptions){.command = line,
                                         .variable = DETACHED_VARIABLE "=1",
                                         .outlives_parent = true},
                         &child);
}

bool desktop_is_detached(void) {
    return getenv(DETACHED_VARIABLE) != NULL;
}

void desktop_show_error(const char *message) {
    WideText wide = convert_to_wide(message);
    MessageBoxW(NULL, wide.text, L"Makhos", MB_ICONERROR | MB_SETFOREGROUND);
}

// A laptop with Modern Standby suspends desktop programs once its display is off, so the display
// is required too.
void desktop_keep_awake(bool is_awake) {
    SetThreadExecutionState(ES_CONTINUOUS |
                            (is_awake ? ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED : 0));
}

static struct {
    NOTIFYICONDATAW icon;
    const TrayItem *items;
    int item_count;
    UINT taskbar_created; // the message that Explorer sends when it has restarted
} tray;

static void show_menu(HWND window) {
    HMENU menu = CreatePopupMenu();
    for (int i = 0; i < tray.item_count; i++) {
        WideText label = convert_to_wide(tray.items[i].label);
        AppendMenuW(menu, MF_STRING, (UINT_PTR)i + 1, label.text);
    }
    SetMenuDefaultItem(menu, 1, FALSE);
    POINT cursor = {0};
    GetCursorPos(&cursor);
    // Without this the menu stays open after a click elsewhere.
    SetForegroundWindow(window);
    int chosen =
        TrackPopupMenu(menu, TPM_RETURNCMD | TPM_RIGHTBUTTON, cursor.x, cursor.y, 0, window, NULL);
    DestroyMenu(menu);
    if (chosen)
        tray.items[chosen - 1].run();
}

// A double click arrives as two clicks, and must open one page.
static void handle_click(void) {
    static ULONGLONG last_click_ms;
    if (GetTickCount64() - last_click_ms > GetDoubleClickTime())
        tray.items[0].run();
    last_click_ms = GetTickCount64();
}

static LRESULT CALLBACK handle_message(HWND window, UINT message, WPARAM word, LPARAM event) {
    if (message == TRAY_MESSAGE && event == WM_LBUTTONUP)
        handle_click();
    else if (message == TRAY_MESSAGE && event == WM_RBUTTONUP)
        show_menu(window);
    else if (message == WM_CLOSE || (message == WM_ENDSESSION && word))
        tray.items[tray.item_count - 1].run();
    else if (message == tray.taskbar_created)
        Shell_NotifyIconW(NIM_ADD, &tray.icon);
    else
        return DefWindowProcW(window, message, word, event);
    return 0;
}

static DWORD WINAPI run_tray(void *unused) {
    (void)unused;
    HINSTANCE instance = GetModuleHandleW(NULL);
    tray.taskbar_created = RegisterWindowMessageW(L"TaskbarCreated");
    RegisterClassW(&(WNDCLASSW){
        .lpfnWndProc = handle_message, .hInstance = instance, .lpszClassName = TRAY_CLASS});
    tray.icon.hIcon = LoadIconW(instance, MAKEINTRESOURCEW(ICON_RESOURCE)); // NOLINT
    tray.icon.hWnd =
        CreateWindowExW(0, TRAY_CLASS, L"Makhos", 0, 0, 0, 0, 0, NULL, NULL, instance, NULL);
    Shell_NotifyIconW(NIM_ADD, &tray.icon);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
    return 0;
}

void tray_show(const char *tooltip, const TrayItem *items) {
    tray.icon = (NOTIFYICONDATAW){.cbSize = sizeof tray.icon,
                                  .uFlags = NIF_ICON | NIF_MESSAGE | NIF_TIP,
                                  .uCallbackMessage = TRAY_MESSAGE};
    MultiByteToWideChar(CP_UTF8, 0, tooltip, -1, tray.icon.szTip, ARRAYSIZE(tray.icon.szTip) - 1);
    tray.items = items;
    while (items[tray.item_count].label)
        tray.item_count++;
    CloseHandle(CreateThread(NULL, 0, run_tray, NULL, 0, NULL));
}

void tray_remove(void) {
    Shell_NotifyIconW(NIM_DELETE, &tray.icon);
}
