#include <cstdlib>
#include <iostream>
#include <string>

int main() {
    std::string answer;
    std::getline(std::cin, answer);
    std::string command = "sleep " + std::to_string(std::stoi(answer));
    return std::system(command.c_str());
}
